-- All of a mailbox at one instant: its box, its inbox, its expiry and its places in the schedules.
local fields, slots = redis.call('HGETALL', box), {}
for i = 1, #fields, 2 do
  local slot = string.match(fields[i], '^wanted:(.*)')
  if slot then
    slots[#slots + 1] = {slot, redis.call('ZSCORE', slots_due, address .. ' ' .. slot) or '0'}
  end
end
return {
  fields, redis.call('LRANGE', inbox, 0, -1), redis.call('PTTL', box),
  redis.call('ZSCORE', steps_due, address), slots,
}
