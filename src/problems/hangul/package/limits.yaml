# The statement gives neither.
milliseconds: 2000
mebibytes: 256
python_seconds: 1
