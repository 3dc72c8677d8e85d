-- Append the inputs that have not been seen before. Returns 0 if the inbox is full.
local now, capacity = ARGV[2], tonumber(ARGV[3])
local IDS_KEPT, IDS_KEPT_FOR = 1024, 2 * 24 * 3600

if capacity > 0 and redis.call('LLEN', inbox) >= capacity then return 0 end
for i = 4, #ARGV, 2 do
  if redis.call('ZADD', seen, 'NX', now, ARGV[i]) == 1 then
    redis.call('RPUSH', inbox, ARGV[i + 1])
    redis.call('ZADD', play, AT_ONCE, address)
  end
end
redis.call('ZREMRANGEBYRANK', seen, 0, -IDS_KEPT - 1)
redis.call('EXPIRE', seen, IDS_KEPT_FOR)
return 1
