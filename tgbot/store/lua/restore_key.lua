local key, kind, lifetime = KEYS[1], ARGV[1], ARGV[2]

redis.call('DEL', key) -- a scan can meet a key twice
for i = 3, #ARGV, (kind == 'hash' or kind == 'zset') and 2 or 1 do
  if kind == 'string' then redis.call('SET', key, ARGV[i]) end
  if kind == 'list' then redis.call('RPUSH', key, ARGV[i]) end
  if kind == 'set' then redis.call('SADD', key, ARGV[i]) end
  if kind == 'hash' then redis.call('HSET', key, ARGV[i], ARGV[i + 1]) end
  if kind == 'zset' then redis.call('ZADD', key, ARGV[i + 1], ARGV[i]) end
end
if tonumber(lifetime) >= 0 then redis.call('PEXPIRE', key, lifetime) end
