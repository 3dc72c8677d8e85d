local surface, holder, lease_ends = ARGV[2], ARGV[3], ARGV[4]

if redis.call('HGET', box, 'holder:' .. surface) == holder then
  redis.call('HSET', box, 'lease:' .. surface, lease_ends)
  redis.call('ZADD', paint, lease_ends, address .. ' ' .. surface)
end
