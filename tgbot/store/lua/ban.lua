-- Mark a room as banned, so that its steps send nothing, and drop what it has yet to send.
if redis.call('EXISTS', box) == 0 then return 0 end
redis.call('HINCRBY', box, 'revision', 1) -- a step in flight is taken again
if ARGV[2] == '0' then
  redis.call('HDEL', box, 'banned')
  return 1
end
redis.call('HSET', box, 'banned', 1)
for _, field in ipairs(redis.call('HKEYS', box)) do
  local slot = string.match(field, '^wanted:(.*)')
  if slot then
    redis.call('HDEL', box, field, 'due:' .. slot, 'lease:' .. slot, 'holder:' .. slot)
    redis.call('ZREM', slots_due, address .. ' ' .. slot)
  end
end
return 1
