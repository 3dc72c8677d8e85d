-- Put a mailbox back. Returns 0 if it is there already, since a scan can meet one twice.
local figures, lifetime, due = ARGV[2], tonumber(ARGV[3]), ARGV[4]
local fields_end = 6 + 2 * ARGV[5]
local inputs_end = fields_end + ARGV[6]

if redis.call('EXISTS', box, inbox) > 0 then return 0 end
for i = 7, fields_end, 2 do redis.call('HSET', box, ARGV[i], ARGV[i + 1]) end
for i = fields_end + 1, inputs_end do redis.call('RPUSH', inbox, ARGV[i]) end
for i = inputs_end + 1, #ARGV, 2 do
  redis.call('ZADD', slots_due, ARGV[i + 1], address .. ' ' .. ARGV[i])
end
if lifetime > 0 then redis.call('PEXPIRE', box, ARGV[3]) end
if due ~= '' then redis.call('ZADD', steps_due, due, address) end
if figures ~= '' then count(figures) end
return 1
