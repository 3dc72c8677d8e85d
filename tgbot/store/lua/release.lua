-- Give up a lease, and record what the surface shows now. Returns when it is next due, if ever.
local surface, holder, shown, retry_at = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
local is_last, receipt, receipt_due = ARGV[6] == '1', ARGV[7], ARGV[8]
local job = address .. ' ' .. surface

if redis.call('HGET', box, 'holder:' .. surface) ~= holder then return false end
redis.call('HDEL', box, 'lease:' .. surface, 'holder:' .. surface)
redis.call('HSET', box, 'shown:' .. surface, shown)

if receipt ~= '' then
  redis.call('RPUSH', inbox, receipt)
  redis.call('ZADD', play, 'LT', receipt_due, address)
end

if ARGV[9] then -- the message that this one replaces becomes a surface of its own, to be removed
  local old, old_poster, old_shown, old_due = ARGV[9], ARGV[10], ARGV[11], ARGV[12]
  redis.call('HSET', box, 'wanted:' .. old, old_poster, 'shown:' .. old, old_shown)
  redis.call('ZADD', paint, old_due, address .. ' ' .. old)
end

-- Even if another poster has come: the same reply, asked for again, is a new message.
if is_last and not retry_at then redis.call('HDEL', box, 'shown:' .. surface) end

local due = number_in('due:' .. surface) -- set by a commit during the lease
if retry_at then due = math.min(retry_at, due or retry_at) end
if due then
  redis.call('HSET', box, 'due:' .. surface, due)
  redis.call('ZADD', paint, due, job)
  return redis.call('HGET', box, 'due:' .. surface)
end
redis.call('HDEL', box, 'wanted:' .. surface)
redis.call('ZREM', paint, job)
return false
