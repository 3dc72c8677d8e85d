-- Book one write, by the generic cell rate algorithm. A key holds the time, in microseconds, at
-- which its burst is whole again, and then the time at which it was written.
-- Writers that a chat's limit cannot serve yet form a queue, and each is told when its turn comes.
-- Returns {1, wait} for a place within the shared limit, {0, wait} for a place in the queue, or
-- {-1, 0} if the queue is full, or too long for this writer.
local chat, total, queue = KEYS[1], KEYS[2], KEYS[3]
local chat_gap, chat_burst = tonumber(ARGV[1]), tonumber(ARGV[2])
local total_gap, total_burst = tonumber(ARGV[3]), tonumber(ARGV[4])
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

local function whole_at(key)
  local at, written = string.match(redis.call('GET', key) or '0', '(%d+) ?(%d*)')
  if (tonumber(written) or 0) > now + 1e6 then -- Redis's clock has stepped back since
    redis.call('DEL', key, queue)
    return now
  end
  return math.max(now, tonumber(at))
end

local function set(key, at)
  local milliseconds = math.ceil((at - now) / 1000) + 1000
  redis.call('SET', key, string.format('%.0f %.0f', at, now), 'PX', string.format('%.0f', milliseconds))
end

local chat_whole, total_whole = whole_at(chat), whole_at(total)
local hold = tonumber(ARGV[5]) -- after a 429
if hold then
  set(chat, math.max(chat_whole, now + hold + (chat_burst - 1) * chat_gap))
  return {0, hold}
end

-- A booking matters for seconds, so it is not worth an fsync. Not every provider offers this.
pcall(function() redis.set_repl(redis.REPL_REPLICA) end)

local writer, priority, most_waiting = ARGV[6], ARGV[7], tonumber(ARGV[8])
local longest_wait = tonumber(ARGV[9])
local REPLY_HANDICAP = 15e6 -- so that busy tables let one reply through in this time
local MINOR_HANDICAP = 1e12 -- longer than anything waits
local MINOR_RESERVE = 2 -- of the burst, for writes that have yet to ask
local GRACE = 5e6 -- a writer that is later than this for its turn loses its place

local rank, ranks, alike, last_alike = nil, {}, 0, 0
local entries = redis.call('HGETALL', queue)
for i = 1, #entries, 2 do
  local its_priority, its_rank, expires = string.match(entries[i + 1], '(%a+) (%d+) (%d+)')
  if tonumber(expires) < now then
    redis.call('HDEL', queue, entries[i])
  elseif entries[i] ~= writer then
    ranks[#ranks + 1] = tonumber(its_rank)
    if its_priority == priority then
      alike, last_alike = alike + 1, math.max(last_alike, tonumber(its_rank))
    end
  elseif its_priority == priority then
    rank = tonumber(its_rank)
  end
end

local is_new = not rank
if is_new then
  local handicaps = {game = 0, reply = (alike + 1) * REPLY_HANDICAP, minor = MINOR_HANDICAP}
  rank = math.max(now + handicaps[priority], last_alike + 1)
end
local ahead = priority == 'minor' and math.min(MINOR_RESERVE, chat_burst - 1) or 0
for _, other in ipairs(ranks) do
  if other < rank then ahead = ahead + 1 end
end

local chat_wait = chat_whole - (chat_burst - 1 - ahead) * chat_gap - now
if chat_wait > 0 then
  if is_new and most_waiting > 0 and alike >= most_waiting then return {-1, 0} end
  if longest_wait > 0 and chat_wait > longest_wait then
    redis.call('HDEL', queue, writer)
    return {-1, 0}
  end
  local expires = now + chat_wait + GRACE
  redis.call('HSET', queue, writer, string.format('%s %.0f %.0f', priority, rank, expires))
  local milliseconds = math.max(redis.call('PTTL', queue), math.ceil((expires - now) / 1000))
  redis.call('PEXPIRE', queue, string.format('%.0f', milliseconds))
  return {0, chat_wait}
end

if #entries > 0 then redis.call('HDEL', queue, writer) end
local wait = math.max(0, total_whole - (total_burst - 1) * total_gap - now)
set(total, total_whole + total_gap)
set(chat, math.max(chat_whole, now + wait) + chat_gap)
return {1, wait}
