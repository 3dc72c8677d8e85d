local slot, holder, lease_ends = ARGV[2], ARGV[3], ARGV[4]

if redis.call('HGET', box, 'holder:' .. slot) == holder then lease(slot, holder, lease_ends) end
