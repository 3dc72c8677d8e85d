-- What a step starts from, with the first `limit` inputs.
local function snapshot(limit)
  local stored = redis.call('HMGET', box, 'revision', 'state', 'outbox', 'counted', 'banned')
  local inputs = redis.call('LRANGE', inbox, 0, limit - 1)
  return {
    stored[1], stored[2], stored[3], inputs,
    redis.call('LLEN', inbox), redis.call('ZSCORE', steps_due, address), stored[4], stored[5],
  }
end

