-- Settle which process polls, keep account of the time in which none did, and list the work that
-- is due in any partitions that follow in KEYS. schedule.py explains the lease and the downtime.
local heartbeat, me, wants_to_poll = KEYS[1], ARGV[1], ARGV[2] == '1'
local caught_up, reported, sent = ARGV[3] == '1', tonumber(ARGV[4]), tonumber(ARGV[5])
local clock, limit, confirmed = ARGV[6], ARGV[7], ARGV[8]
local LEASE_SECONDS, LONGEST_UNBROKEN_GAP = 3, 2
local time = redis.call('TIME')
local now = time[1] + time[2] / 1000000

local stored, changes = {}, {}
local fields = redis.call('HGETALL', heartbeat)
for i = 1, #fields, 2 do stored[fields[i]] = fields[i + 1] end

local function number_in(field)
  return tonumber(stored[field]) or 0
end

local function set(field, value)
  stored[field] = type(value) == 'number' and string.format('%.17g', value) or value
  changes[#changes + 1] = field
  changes[#changes + 1] = stored[field]
end

local mine = stored.poller == me
local polled_until = number_in('heard')

if mine and reported then
  -- By the sender's clock, since a report can wait in the socket of a Redis that hangs.
  local unbroken = sent - number_in('advanced') <= LONGEST_UNBROKEN_GAP
  -- `polled_until` can go back to before a gap that has already been counted.
  local gap = reported - math.max(polled_until, number_in('ended'))
  if gap > 0 and polled_until > 0 and not unbroken then
    set('downtime', number_in('downtime') + gap)
    set('ended', reported)
  end
  local advanced = reported > polled_until and sent or number_in('advanced')
  set('heard', reported) -- the earlier time, if a poll turned out to have hung
  set('advanced', caught_up and advanced or 0)
end

if tonumber(confirmed) > number_in('confirmed') then set('confirmed', confirmed) end
if tonumber(clock) > number_in('latest') then set('latest', clock) end

-- A lease with too long to run was given before Redis's own clock stepped back.
local lease_left = number_in('lease') - now
local polls = wants_to_poll and (mine or lease_left <= 0 or lease_left > LEASE_SECONDS + 1)
if polls and not mine then
  set('poller', me)
  set('advanced', 0)
end
if polls or mine then set('lease', polls and now + LEASE_SECONDS or 0) end

if #changes > 0 then redis.call('HSET', heartbeat, unpack(changes)) end
local times = {}
for i, field in ipairs({'heard', 'downtime', 'ended', 'latest', 'confirmed'}) do
  times[i] = stored[field] or 0
end
return {polls and 1 or 0, times, number_in('announcements'), due(2, clock, limit)}
