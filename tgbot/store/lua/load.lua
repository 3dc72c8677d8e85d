return snapshot(tonumber(ARGV[2]))
