-- The most overdue work of one partition: mailboxes to play, and surfaces with their ranks.
local play, paint, heard_until, now, limit = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]
return {
  redis.call('ZRANGEBYSCORE', play, '-inf', heard_until, 'LIMIT', 0, limit),
  redis.call('ZRANGEBYSCORE', paint, '-inf', now, 'WITHSCORES', 'LIMIT', 0, limit),
}
