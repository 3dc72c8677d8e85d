return due(1, ARGV[1], ARGV[2])
