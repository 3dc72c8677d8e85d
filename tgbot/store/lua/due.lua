-- The earliest work up to a time, with its scores: {mailboxes, message slots} for each partition.
-- From `first` on, KEYS holds two sorted sets for each.
local function due(first, up_to, limit)
  local function earliest(key)
    return redis.call('ZRANGEBYSCORE', key, '-inf', up_to, 'WITHSCORES', 'LIMIT', 0, limit)
  end

  local slot_keys = {}
  for k = first + 1, #KEYS, 2 do slot_keys[#slot_keys + 1] = KEYS[k] end
  -- An idle bot has nothing to send, and some providers bill each command inside a script.
  local any_slots = #slot_keys > 0 and redis.call('EXISTS', unpack(slot_keys)) > 0

  local found = {}
  for k = first, #KEYS, 2 do
    found[#found + 1] = {earliest(KEYS[k]), any_slots and earliest(KEYS[k + 1]) or {}}
  end
  return found
end

