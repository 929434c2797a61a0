package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// earliestEnd tries every order in which the remaining tasks can be started.
func earliestEnd(started, jobFree [4]int, machineFree [machines]int) int {
	best := -1
	for j, job := range jobs {
		if started[j] < len(job) {
			started, jobFree, machineFree, t := started, jobFree, machineFree, job[started[j]]
			started[j]++
			jobFree[j] = max(jobFree[j], machineFree[t.machine]) + t.hours
			machineFree[t.machine] = jobFree[j]
			if end := earliestEnd(started, jobFree, machineFree); best < 0 || end < best {
				best = end
			}
		}
	}
	return max(best, slices.Max(jobFree[:]))
}

func TestScheduleIsValidAndShortest(t *testing.T) {
	starts, done, err := schedule()
	require.NoError(t, err)
	require.Equal(t, earliestEnd([4]int{}, [4]int{}, [machines]int{}), done)
	var busy [machines][horizon]bool
	for j, job := range jobs {
		hour := 0
		for i, task := range job {
			require.GreaterOrEqual(t, starts[j][i], hour)
			for hour = starts[j][i]; hour < starts[j][i]+task.hours; hour++ {
				require.False(t, busy[task.machine][hour])
				busy[task.machine][hour] = true
			}
		}
		require.LessOrEqual(t, hour, done)
	}
}
