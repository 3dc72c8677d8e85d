-- A key's type, contents and expiry. Not DUMP, whose output an older Redis refuses.
local READ = {
  string = {'MGET'}, set = {'SMEMBERS'}, hash = {'HGETALL'},
  list = {'LRANGE', 0, -1}, zset = {'ZRANGE', 0, -1, 'WITHSCORES'},
}
local kind = redis.call('TYPE', KEYS[1]).ok
if kind == 'none' then return false end
local read = READ[kind]
return {kind, redis.call(read[1], KEYS[1], unpack(read, 2)), redis.call('PTTL', KEYS[1])}
