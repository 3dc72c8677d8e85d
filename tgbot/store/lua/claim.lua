-- Take the lease on a slot that is due. Returns what it should show, what it shows, and
-- whether the last lease lapsed, in which case a write may have gone unrecorded.
local slot, holder, now, lease_ends = ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local job = address .. ' ' .. slot

local desired = redis.call('HGET', box, 'wanted:' .. slot)
if not desired then
  redis.call('ZREM', paint, job)
  return false
end
local leased_until = number_in('lease:' .. slot)
local free_at = leased_until or number_in('due:' .. slot) or 0
if free_at > now then return false end

redis.call('HSET', box, 'lease:' .. slot, lease_ends, 'holder:' .. slot, holder)
redis.call('HDEL', box, 'due:' .. slot)
redis.call('ZADD', paint, lease_ends, job)
return {desired, redis.call('HGET', box, 'shown:' .. slot), leased_until and 1 or 0}
