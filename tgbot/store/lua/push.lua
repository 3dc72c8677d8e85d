-- Append the inputs that have not been seen before, and that no ban drops. False if it is full.
local bans, now, capacity = KEYS[6], ARGV[2], tonumber(ARGV[3])
local IDS_KEPT, IDS_KEPT_FOR = 1024, 2 * 24 * 3600

local function is_banned(origin)
  if origin == '' then return false end
  local found = redis.call('SMISMEMBER', bans, origin, address)
  return found[1] + found[2] > 0
end

if capacity > 0 and redis.call('LLEN', inbox) >= capacity then return false end
for i = 4, #ARGV, 3 do
  if not is_banned(ARGV[i + 2]) and redis.call('ZADD', seen, 'NX', now, ARGV[i]) == 1 then
    redis.call('RPUSH', inbox, ARGV[i + 1])
    redis.call('ZADD', steps_due, AT_ONCE, address)
  end
end
redis.call('ZREMRANGEBYRANK', seen, 0, -IDS_KEPT - 1)
redis.call('EXPIRE', seen, IDS_KEPT_FOR)
return true
