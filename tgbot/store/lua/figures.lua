-- One partition's figures. Expiries and the hours of finished games go by Redis's clock.
local groups, people, games, finished, hour = KEYS[1], KEYS[2], KEYS[3], KEYS[4], ARGV[1]
local now = redis.call('TIME')[1]

local function finished_within(hours)
  local fields, total = redis.call('HGETALL', finished), 0
  for i = 1, #fields, 2 do
    if (tonumber(fields[i]) or 0) >= math.floor(now / 3600) - hours then
      total = total + fields[i + 1]
    end
  end
  return total
end

return {
  redis.call('ZCOUNT', groups, '(' .. now, '+inf'),
  redis.call('ZCOUNT', people, '(' .. now, '+inf'),
  redis.call('ZCARD', games),
  tonumber(redis.call('HGET', finished, 'all')) or 0,
  redis.call('ZCOUNT', games, hour - 24, '+inf'),
  finished_within(24),
  finished_within(7 * 24),
}
