#!/bin/bash
# Runs one whittle job as a Slurm job array, and merges the shards afterwards.
#
#   whittle-array.sh SHARDS FOLDER VERB PROBLEM [INPUT...] [flags]
#   whittle-array.sh 64 queens19 count nqueens 19
#
# FOLDER must be shared by the nodes. It gets each shard's result, log and
# checkpoint, and at last result.json; merge.log says why if that is missing.
# A count that nears its time limit saves its work, requeues itself and resumes.
# Running the same command again also resumes. Once Slurm has accepted a submission,
# it takes the folder over: the results there move to a subfolder, earlier-*, and the
# jobs of earlier submissions do no more.
#
# WHITTLE names the program if it is not on the nodes' PATH. Edit the lines below
# for your cluster, or override them with SBATCH_PARTITION, SBATCH_TIMELIMIT and so on.
#
#SBATCH --job-name=whittle
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

whittle=${WHITTLE:-whittle}
max_requeues=100
max_wait=600 # seconds, for a submission to be completed

submit() {
	if [[ $# -lt 4 || ! $1 =~ ^[1-9][0-9]*$ ]]; then
		echo "usage: $0 SHARDS FOLDER VERB PROBLEM [INPUT...] [flags]" >&2
		exit 2
	fi
	local shards=$1 folder=$2 array merge
	local logs=${folder//%/%%}
	mkdir -p -- "$folder"
	local submission="$(date +%s)-$$-$RANDOM"
	pending=$folder/pending-$submission # its jobs wait while this file is there
	trap 'rm -f -- "$pending"' EXIT
	echo "$submission" >"$pending"
	# B: sends the warning to this script alone, two minutes before the limit.
	array=$(sbatch --parsable --array="1-$shards" --signal=B:USR1@120 \
		--output="$logs/shard-%a.log" "$0" --as-shard "$submission" "$@")
	array=${array%%;*}
	# After any ending, not only success, so that merge names the shards that failed.
	merge=$(sbatch --parsable --dependency="afterany:$array" --cpus-per-task=1 \
		--output="$logs/merge.log" "$0" --as-merge "$submission" "$shards" "$folder")
	take_over "$folder"
	echo "Submitted shards as job $array and their merge as job ${merge%%;*}; the result will be $folder/result.json"
}

take_over() {
	local folder=$1 file earlier=
	cp -- "$pending" "$folder/submission"
	for file in "$folder"/{result.json,merge.log} "$folder"/shard-*.json; do
		if [[ -e $file ]]; then
			earlier=${earlier:-$(mktemp -d -- "$folder/earlier-$(date +%Y%m%d-%H%M%S)-XXX")}
			mv -- "$file" "$earlier/"
		fi
	done
	rm -- "$pending"
}

run_shard() {
	local shards=$1 files=$2/shard-$SLURM_ARRAY_TASK_ID verb=$3
	shift 2
	local flags=(--shard "$SLURM_ARRAY_TASK_ID/$shards" --format json --workers "${SLURM_CPUS_PER_TASK:-1}")
	local warned=false status=0
	trap '' USR1
	if [[ $verb == count ]]; then
		flags+=(--checkpoint "$files.saved")
		trap 'warned=true; kill -TERM $! || true' USR1
	fi
	"$whittle" "$@" "${flags[@]}" >"$files.json" &
	wait $! || status=$?
	if $warned; then
		wait # the signal cut the first wait short, and whittle is still saving
		if ((${SLURM_RESTART_COUNT:-0} < max_requeues)); then
			exec scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
		fi
	fi
	exit $((status == 1 ? 0 : status)) # 1 is an answer: "no"
}

run_merge() {
	local shards=$1 folder=$2 files=() status=0 i message
	for ((i = 1; i <= shards; i++)); do
		if [[ -e $folder/shard-$i.json ]]; then
			files+=("$folder/shard-$i.json")
		fi
	done
	# The status cannot tell a refusal from a batch with a bad puzzle, but a message does.
	message=$("$whittle" merge --format json -- "${files[@]}" 2>&1 >"$folder/result.part") || status=$?
	if [[ -n $message ]] || ((status > 3)); then
		echo "$message" >&2
		rm -f -- "$folder/result.part"
	else
		leave_if_superseded "$folder" # again, since a long batch is slow to merge
		mv -- "$folder/result.part" "$folder/result.json"
	fi
	exit $((status == 1 ? 0 : status))
}

leave_if_superseded() {
	local folder=$1 waited
	for ((waited = 0; waited < max_wait; waited++)); do
		[[ -e $folder/pending-$submission ]] || break
		sleep 1
	done
	if [[ ! -e $folder/submission || $(<"$folder/submission") != "$submission" ]]; then
		echo "this submission failed, or a later one has taken over $folder" >&2
		exit 2
	fi
}

case ${1:-} in
--as-shard)
	submission=$2
	leave_if_superseded "$4"
	run_shard "${@:3}"
	;;
--as-merge)
	submission=$2
	leave_if_superseded "$4"
	run_merge "${@:3}"
	;;
*) submit "$@" ;;
esac
