-- Give up a lease, and record what the slot shows now.
-- Returns when the slot is next due, if ever.
local slot, holder, sent, retry_at = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
local is_last, receipt, receipt_due = ARGV[6] == '1', ARGV[7], ARGV[8]
local job = address .. ' ' .. slot

-- `due` is set by a commit during the lease.
local held_by, due = unpack(redis.call('HMGET', box, 'holder:' .. slot, 'due:' .. slot))
if held_by ~= holder then return false end
if retry_at and not (due and tonumber(due) < retry_at) then due = ARGV[5] end

if receipt ~= '' then
  redis.call('RPUSH', inbox, receipt)
  redis.call('ZADD', steps_due, 'LT', receipt_due, address)
end

if ARGV[9] then -- the message that this one replaces becomes a slot of its own, to be removed
  local old, old_desired, old_sent = ARGV[9], ARGV[10], ARGV[11]
  redis.call('HSET', box, 'wanted:' .. old, old_desired, 'shown:' .. old, old_sent)
  redis.call('ZADD', slots_due, ARGV[12], address .. ' ' .. old)
end

local unneeded = {'lease:' .. slot, 'holder:' .. slot}
-- Even if another desired message has come: the same reply, asked for again, is a new message.
if is_last and not retry_at then
  table.insert(unneeded, 'shown:' .. slot)
else
  redis.call('HSET', box, 'shown:' .. slot, sent)
end
if due then
  redis.call('HSET', box, 'due:' .. slot, due)
  redis.call('ZADD', slots_due, due, job)
else
  table.insert(unneeded, 'wanted:' .. slot)
  redis.call('ZREM', slots_due, job)
end
redis.call('HDEL', box, unpack(unneeded))
return due
