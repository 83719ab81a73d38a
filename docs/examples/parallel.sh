#!/bin/sh
# Runs a sweep in shards under GNU parallel, then merges them. Run it again to finish a broken sweep.
#
#   sh parallel.sh FOLDER SHARDS --size 100x100 --mobility 1e-4:2e-3:log:8 --runs 1024 --seed 1
#
# Options for parallel itself, such as --jobs, go in the variable PARALLEL.
set -eu
folder=${1:?name a folder for the results} shards=${2:?give the number of shards}
shift 2
mkdir -p "$folder"

seq "$shards" | parallel --quote \
    biotope sweep "$@" --threads 1 --shard "{}/$shards" --out "$folder/shard-{}.csv" --resume

biotope summarize "$folder"/shard-*.csv --summary "$folder/summary.csv" --plot "$folder/curve.png"
