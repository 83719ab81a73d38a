#!/bin/sh
# Submits a sweep as a Slurm job array, and a job that merges its shards. Run it again to finish a
# sweep that met its time limit.
#
#   sh slurm.sh FOLDER SHARDS --size 100x100 --mobility 1e-4:2e-3:log:8 --runs 1024 --seed 1
#
# The nodes must see FOLDER and have biotope on their PATH. Set the partition and the time limit
# with sbatch's own variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -eu
folder=${1:?name a folder for the results} shards=${2:?give the number of shards}

case ${BIOTOPE_STAGE:-submit} in
submit)
    mkdir -p "$folder"
    array=$(BIOTOPE_STAGE=shard sbatch --parsable --array="1-$shards" --output="$folder/shard-%a.log" "$0" "$@")
    BIOTOPE_STAGE=merge sbatch --dependency="afterany:${array%%;*}" --output="$folder/merge.log" "$0" "$@"
    ;;
shard)
    shift 2
    exec biotope sweep "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
        --out "$folder/shard-$SLURM_ARRAY_TASK_ID.csv" --resume
    ;;
merge)
    exec biotope summarize "$folder"/shard-*.csv --summary "$folder/summary.csv" --plot "$folder/curve.png"
    ;;
esac
