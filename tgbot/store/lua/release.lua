-- Give up a lease, and record what the slot shows now. Returns when it is next due, if ever.
local slot, holder, sent, retry_at = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
local is_last, receipt, receipt_due = ARGV[6] == '1', ARGV[7], ARGV[8]
local job = address .. ' ' .. slot

if redis.call('HGET', box, 'holder:' .. slot) ~= holder then return false end
redis.call('HDEL', box, 'lease:' .. slot, 'holder:' .. slot)
redis.call('HSET', box, 'shown:' .. slot, sent)

if receipt ~= '' then
  redis.call('RPUSH', inbox, receipt)
  redis.call('ZADD', steps_due, 'LT', receipt_due, address)
end

if ARGV[9] then -- the message that this one replaces becomes a slot of its own, to be removed
  local old, old_desired, old_sent, old_due = ARGV[9], ARGV[10], ARGV[11], ARGV[12]
  redis.call('HSET', box, 'wanted:' .. old, old_desired, 'shown:' .. old, old_sent)
  redis.call('ZADD', slots_due, old_due, address .. ' ' .. old)
end

-- Even if another desired message has come: the same reply, asked for again, is a new message.
if is_last and not retry_at then redis.call('HDEL', box, 'shown:' .. slot) end

local due = number_in('due:' .. slot) -- set by a commit during the lease
if retry_at then due = math.min(retry_at, due or retry_at) end
if due then
  redis.call('HSET', box, 'due:' .. slot, due)
  redis.call('ZADD', slots_due, due, job)
  return redis.call('HGET', box, 'due:' .. slot)
end
redis.call('HDEL', box, 'wanted:' .. slot)
redis.call('ZREM', slots_due, job)
return false
