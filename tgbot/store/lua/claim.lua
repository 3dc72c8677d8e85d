-- Take the lease on a surface that is due. Returns what it should show, what it shows, and
-- whether the last lease lapsed, in which case a write may have gone unrecorded.
local surface, holder, now, lease_ends = ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local job = address .. ' ' .. surface

local wanted = redis.call('HGET', box, 'wanted:' .. surface)
if not wanted then
  redis.call('ZREM', paint, job)
  return false
end
local leased_until = number_in('lease:' .. surface)
local free_at = leased_until or number_in('due:' .. surface) or 0
if free_at > now then return false end

redis.call('HSET', box, 'lease:' .. surface, lease_ends, 'holder:' .. surface, holder)
redis.call('HDEL', box, 'due:' .. surface)
redis.call('ZADD', paint, lease_ends, job)
return {wanted, redis.call('HGET', box, 'shown:' .. surface), leased_until and 1 or 0}
