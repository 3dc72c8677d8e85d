-- Move one partition's repaint by the time between the restore and the bot's start.
local steps_due, restored_at, now = KEYS[1], redis.call('GET', KEYS[2]), ARGV[1]

if not restored_at then return end
for _, address in ipairs(redis.call('ZRANGEBYSCORE', steps_due, restored_at, '+inf')) do
  redis.call('ZINCRBY', steps_due, now - restored_at, address)
end
redis.call('DEL', KEYS[2])
