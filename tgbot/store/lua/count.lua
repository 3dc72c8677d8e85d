-- Count a mailbox from before there were figures, unless a commit has done so meanwhile.
if redis.call('EXISTS', box) == 1 and redis.call('HEXISTS', box, 'counted') == 0 then
  count(ARGV[2])
  redis.call('HINCRBY', box, 'revision', 1) -- or a step in flight would count it again
end
