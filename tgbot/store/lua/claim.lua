-- Take the lease on a slot that is due. Returns what it should show, what it shows, and
-- whether the last lease lapsed, in which case a write may have gone unrecorded.
local slot, holder, now, lease_ends = ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local job = address .. ' ' .. slot

local desired, sent, leased_until, due = unpack(redis.call(
  'HMGET', box, 'wanted:' .. slot, 'shown:' .. slot, 'lease:' .. slot, 'due:' .. slot
))
if not desired then
  redis.call('ZREM', slots_due, job)
  return false
end
if tonumber(leased_until or due or 0) > now then return false end

redis.call('HSET', box, 'lease:' .. slot, lease_ends, 'holder:' .. slot, holder)
redis.call('HDEL', box, 'due:' .. slot)
redis.call('ZADD', slots_due, lease_ends, job)
return {desired, sent, leased_until and 1 or 0}
