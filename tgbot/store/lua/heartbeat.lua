-- Settle which process polls, and keep account of the time in which none was polling Telegram.
local heartbeat, me, wants_to_poll = KEYS[1], ARGV[1], ARGV[2] == '1'
local caught_up, reported, sent = ARGV[3] == '1', tonumber(ARGV[4]), tonumber(ARGV[5])
local clock = tonumber(ARGV[6])
local LEASE_SECONDS, LONGEST_UNBROKEN_GAP = 3, 2
local time = redis.call('TIME')
local now = time[1] + time[2] / 1000000

local function number_in(field)
  return tonumber(redis.call('HGET', heartbeat, field)) or 0
end

local mine = redis.call('HGET', heartbeat, 'poller') == me
local polled_until = number_in('heard')

if mine and reported then
  -- By the sender's clock, since a report can wait in the socket of a Redis that hangs.
  local unbroken = sent - number_in('advanced') <= LONGEST_UNBROKEN_GAP
  -- `polled_until` can go back to before a gap that has already been counted.
  local gap = reported - math.max(polled_until, number_in('ended'))
  if gap > 0 and polled_until > 0 and not unbroken then
    redis.call('HSET', heartbeat, 'downtime', number_in('downtime') + gap, 'ended', reported)
  end
  local advanced = reported > polled_until and sent or number_in('advanced')
  -- `reported` is the earlier time if a poll turned out to have hung.
  redis.call('HSET', heartbeat, 'heard', reported, 'advanced', caught_up and advanced or 0)
end

if clock > number_in('latest') then redis.call('HSET', heartbeat, 'latest', ARGV[6]) end

-- A lease with too long to run was given before Redis's own clock stepped back.
local lease_left = number_in('lease') - now
local polls = wants_to_poll and (mine or lease_left <= 0 or lease_left > LEASE_SECONDS + 1)
if polls and not mine then redis.call('HSET', heartbeat, 'poller', me, 'advanced', 0) end
if polls or mine then redis.call('HSET', heartbeat, 'lease', polls and now + LEASE_SECONDS or 0) end
return {polls and 1 or 0, redis.call('HMGET', heartbeat, 'heard', 'downtime', 'ended', 'latest')}
