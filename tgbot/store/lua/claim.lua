-- Take the lease on a surface that is due. Returns what it should show and what it shows.
local surface, holder, now, lease_ends = ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local job = address .. ' ' .. surface

local wanted = redis.call('HGET', box, 'wanted:' .. surface)
if not wanted then
  redis.call('ZREM', paint, job)
  return false
end
local free_at = number_in('lease:' .. surface) or number_in('due:' .. surface) or 0
if free_at > now then return false end

redis.call('HSET', box, 'lease:' .. surface, lease_ends, 'holder:' .. surface, holder)
redis.call('HDEL', box, 'due:' .. surface)
redis.call('ZADD', paint, lease_ends, job)
return {wanted, redis.call('HGET', box, 'shown:' .. surface)}
