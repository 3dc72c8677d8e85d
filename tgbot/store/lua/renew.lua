local slot, holder, lease_ends = ARGV[2], ARGV[3], ARGV[4]

if redis.call('HGET', box, 'holder:' .. slot) == holder then
  redis.call('HSET', box, 'lease:' .. slot, lease_ends)
  redis.call('ZADD', slots_due, lease_ends, address .. ' ' .. slot)
end
