# The statement gives both.
milliseconds: 1000
mebibytes: 128
