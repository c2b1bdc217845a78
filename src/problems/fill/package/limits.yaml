# The statement gives neither. A submission may unpack a model.
milliseconds: 2000
mebibytes: 1024
