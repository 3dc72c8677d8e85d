-- All of a mailbox at one instant: its box, its inbox, its expiry, its places in the schedules,
-- and the documents that KEYS names after the set of those written lately.
local written, documents = KEYS[6], {}
for k = 7, #KEYS do
  documents[k - 6] = {redis.call('GET', KEYS[k]), redis.call('PTTL', KEYS[k])}
end
local fields, slots = redis.call('HGETALL', box), {}
for i = 1, #fields, 2 do
  local slot = string.match(fields[i], '^wanted:(.*)')
  if slot then
    slots[#slots + 1] = {slot, redis.call('ZSCORE', slots_due, address .. ' ' .. slot) or '0'}
  end
end
return {
  fields, redis.call('LRANGE', inbox, 0, -1), redis.call('PTTL', box),
  redis.call('ZSCORE', steps_due, address), slots, documents, redis.call('ZRANGE', written, 0, -1),
}
