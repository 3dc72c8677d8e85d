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

local due = number_in('due:' .. surface) -- set by a commit during the lease
if retry_at then due = math.min(retry_at, due or retry_at) end
if due then
  redis.call('HSET', box, 'due:' .. surface, due)
  redis.call('ZADD', paint, due, job)
  return redis.call('HGET', box, 'due:' .. surface)
end
redis.call('HDEL', box, 'wanted:' .. surface)
if is_last then redis.call('HDEL', box, 'shown:' .. surface) end
redis.call('ZREM', paint, job)
return false
