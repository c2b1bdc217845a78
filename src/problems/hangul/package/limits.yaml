# The statement gives neither.
milliseconds: 2000
mebibytes: 256
