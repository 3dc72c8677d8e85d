-- Bring a partition's figures up to date with one mailbox, once its expiry has been set.
-- `figures` is the games that have just ended, those that ended before it was first counted, and
-- what the box keeps as `counted`: whether it is a member, and an hour for each open game.
local function count(figures)
  local groups, people, games, finished = KEYS[6], KEYS[7], KEYS[8], KEYS[9]
  local HOURS_KEPT = 7 * 24
  local just_ended, earlier, counted = string.match(figures, '(%d+) (%d+) (.*)')
  local now = tonumber(redis.call('TIME')[1])

  local members = string.sub(address, 1, 1) == 'u' and people or groups
  if string.find(counted, '^no') then
    redis.call('ZREM', members, address)
  else
    local lifetime = redis.call('TTL', box)
    redis.call('ZADD', members, lifetime < 0 and '+inf' or now + lifetime, address)
  end
  redis.call('ZREMRANGEBYSCORE', members, '-inf', now)

  local _, were_open = string.gsub(redis.call('HGET', box, 'counted') or '', '%d+', '')
  local open = 0
  for hour in string.gmatch(counted, '%d+') do
    open = open + 1
    redis.call('ZADD', games, hour, address .. ' ' .. open)
  end
  for closed = open + 1, were_open do redis.call('ZREM', games, address .. ' ' .. closed) end
  redis.call('HSET', box, 'counted', counted)

  if just_ended + earlier > 0 then redis.call('HINCRBY', finished, 'all', just_ended + earlier) end
  local hour = math.floor(now / 3600)
  if just_ended ~= '0' and redis.call('HINCRBY', finished, hour, just_ended) == just_ended + 0 then
    for _, field in ipairs(redis.call('HKEYS', finished)) do
      if (tonumber(field) or hour) < hour - HOURS_KEPT then redis.call('HDEL', finished, field) end
    end
  end
end

