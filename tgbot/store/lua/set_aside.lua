-- Scored by time, so that an old entry goes even while new ones keep the key alive.
local entries, entry, kept, kept_for = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]
local now = tonumber(redis.call('TIME')[1])

redis.call('ZADD', entries, now, entry)
redis.call('ZREMRANGEBYSCORE', entries, '-inf', now - tonumber(kept_for))
redis.call('ZREMRANGEBYRANK', entries, 0, -kept - 1)
redis.call('EXPIRE', entries, kept_for)
