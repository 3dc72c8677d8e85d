-- The start of every script that works on one mailbox. The keys share a hash tag.
local box, inbox, steps_due, slots_due, seen = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local address = ARGV[1]
local AT_ONCE = 0

-- Lease a slot, which falls due again when the lease ends.
local function lease(slot, holder, ends)
  redis.call('HSET', box, 'lease:' .. slot, ends, 'holder:' .. slot, holder)
  redis.call('ZADD', slots_due, ends, address .. ' ' .. slot)
end
