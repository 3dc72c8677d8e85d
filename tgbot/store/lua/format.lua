-- Record this release's format, unless a newer one is in use. Returns the newest.
local newest = math.max(tonumber(ARGV[1]), tonumber(redis.call('GET', KEYS[1])) or 0)
redis.call('SET', KEYS[1], newest)
return newest
