-- What a step starts from, with its first inputs.
local stored = redis.call('HMGET', box, 'revision', 'state', 'outbox', 'counted', 'banned')
return {
  stored[1], stored[2], stored[3], redis.call('LRANGE', inbox, 0, ARGV[2] - 1),
  redis.call('LLEN', inbox), redis.call('ZSCORE', steps_due, address), stored[4], stored[5],
}
