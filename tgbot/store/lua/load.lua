local stored = redis.call('HMGET', box, 'revision', 'state', 'outbox', 'counted', 'banned')
local inputs = redis.call('LRANGE', inbox, 0, tonumber(ARGV[2]) - 1)
return {
  stored[1], stored[2], stored[3], inputs,
  redis.call('LLEN', inbox), redis.call('ZSCORE', steps_due, address), stored[4], stored[5],
}
