-- The most overdue work of one partition: mailboxes to process, and message slots with their ranks.
local mailboxes, slots, polled_until, now, limit = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]
return {
  redis.call('ZRANGEBYSCORE', mailboxes, '-inf', polled_until, 'LIMIT', 0, limit),
  redis.call('ZRANGEBYSCORE', slots, '-inf', now, 'WITHSCORES', 'LIMIT', 0, limit),
}
