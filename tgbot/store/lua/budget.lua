-- Book one write, by the generic cell rate algorithm. A key holds the time, in microseconds, at
-- which its budget is whole again.
-- Returns {0, wait} if the chat must wait, or {1, wait} for a place in the shared budget.
local chat, total = KEYS[1], KEYS[2]
local chat_gap, chat_burst = tonumber(ARGV[1]), tonumber(ARGV[2])
local total_gap, total_burst = tonumber(ARGV[3]), tonumber(ARGV[4])
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

local function whole_at(key)
  return math.max(now, tonumber(redis.call('GET', key)) or 0)
end

local function set(key, at)
  local milliseconds = math.ceil((at - now) / 1000) + 1000
  redis.call('SET', key, string.format('%.0f', at), 'PX', string.format('%.0f', milliseconds))
end

local chat_whole, total_whole = whole_at(chat), whole_at(total)
local hold = tonumber(ARGV[5]) -- after a 429
if hold then
  set(chat, math.max(chat_whole, now + hold + (chat_burst - 1) * chat_gap))
  return {0, hold}
end

local chat_wait = chat_whole - (chat_burst - 1) * chat_gap - now
if chat_wait > 0 then return {0, chat_wait} end
local wait = math.max(0, total_whole - (total_burst - 1) * total_gap - now)
set(total, total_whole + total_gap)
set(chat, math.max(chat_whole, now + wait) + chat_gap)
return {1, wait}
