-- All that a step does, or nothing. Only a commit takes from the inbox, so an unchanged
-- revision also means an unchanged head of the inbox.
-- Returns -1 if the step must be taken again, 1 if more work is waiting, else 0.
local revision, consumed, timed_out = tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4] == '1'
local state, outbox, wake_at, keep_for, figures = ARGV[5], ARGV[6], ARGV[7], ARGV[8], ARGV[9]

if (tonumber(redis.call('HGET', box, 'revision')) or 0) ~= revision then return -1 end
local waiting = redis.call('LLEN', inbox) - consumed
if timed_out and waiting > 0 then return -1 end -- a queued tap beats its deadline

redis.call('HSET', box, 'revision', revision + 1, 'outbox', outbox)
if state ~= '' then redis.call('HSET', box, 'state', state) end
redis.call('LTRIM', inbox, consumed, -1)

local first_document, first_message = figures == '' and 6 or 10, 10
local written, WRITTEN_KEPT_FOR = KEYS[#KEYS], 24 * 3600 -- far longer than a backup takes
for k = first_document, #KEYS - 1 do
  local document, lifetime = ARGV[first_message], ARGV[first_message + 1]
  first_message = first_message + 2
  local at = redis.call('TIME')[1]
  redis.call('ZADD', written, at, KEYS[k])
  redis.call('ZREMRANGEBYSCORE', written, '-inf', at - WRITTEN_KEPT_FOR)
  redis.call('EXPIRE', written, WRITTEN_KEPT_FOR)
  if document == '' then
    redis.call('DEL', KEYS[k])
    redis.call('ZREM', written, KEYS[k])
  elseif lifetime == '' then
    redis.call('SET', KEYS[k], document)
  else
    redis.call('SET', KEYS[k], document, 'EX', lifetime)
  end
end

for i = first_message, #ARGV, 3 do
  local slot, desired, due = ARGV[i], ARGV[i + 1], tonumber(ARGV[i + 2])
  local leased, earlier_due = unpack(redis.call('HMGET', box, 'lease:' .. slot, 'due:' .. slot))
  due = math.min(due, tonumber(earlier_due) or due)
  redis.call('HSET', box, 'wanted:' .. slot, desired, 'due:' .. slot, due)
  -- Whoever holds the lease will find the new `due`, and schedule it.
  if not leased then redis.call('ZADD', slots_due, due, address .. ' ' .. slot) end
end

if keep_for == '' then redis.call('PERSIST', box) else redis.call('EXPIRE', box, keep_for) end
if figures ~= '' then count(figures) end

local more = waiting > 0 or outbox ~= ''
if more then
  redis.call('ZADD', steps_due, AT_ONCE, address)
elseif wake_at ~= '' then
  redis.call('ZADD', steps_due, wake_at, address)
else
  redis.call('ZREM', steps_due, address)
end
return more and 1 or 0
