package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
)

// A slurm is a private cluster of one node, which listens only on 127.0.0.1.
type slurm struct {
	*testing.T
	dir string
}

const slurmConfig = `ClusterName=test
SlurmctldHost=%[2]s(127.0.0.1)
SlurmctldPort=%[3]d
SlurmdPort=%[4]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=%[1]s/munge.socket
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/spool
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=%[2]s NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
`

func startSlurm(t *testing.T) slurm {
	for _, program := range []string{"munged", "slurmctld", "slurmd", "sbatch"} {
		need.Program(t, program)
	}
	if testing.Short() {
		t.Skip("slow")
	}
	if os.Getuid() != 0 {
		need.Missing(t, "the test does not run as root")
	}
	s := slurm{t, t.TempDir()}
	host, err := os.Hostname()
	require.NoError(t, err)
	host, _, _ = strings.Cut(host, ".")
	s.write("slurm.conf", fmt.Sprintf(slurmConfig, s.dir, host, s.freePort(), s.freePort()))
	require.NoError(t, os.Mkdir(s.path("spool"), 0o700))
	s.write("munge.key", strings.Repeat("a key for one test ", 8))

	s.daemon("munged", "--foreground", "--force", "--socket", s.path("munge.socket"), "--key-file", s.path("munge.key"),
		"--pid-file", s.path("munge.pid"), "--seed-file", s.path("munge.seed"))
	s.await("munge's socket", func() bool { return s.exists("munge.socket") })
	s.daemon("slurmctld", "-D")
	s.daemon("slurmd", "-D")
	t.Cleanup(func() { // jobs would outlive the daemons
		_ = s.command("scancel", "--partition=all").Run()
		s.await("an empty queue", s.queueIsEmpty)
	})
	s.await("an idle node", func() bool {
		out, _ := s.command("sinfo", "--noheader", "--format=%T").Output()
		return string(out) == "idle\n"
	})
	return s
}

func (s slurm) queueIsEmpty() bool {
	out, _ := s.command("squeue", "--noheader").Output()
	return len(out) == 0
}

func (s slurm) path(name string) string { return filepath.Join(s.dir, name) }

func (s slurm) exists(name string) bool {
	_, err := os.Stat(s.path(name))
	return err == nil
}

func (s slurm) write(name, text string) {
	require.NoError(s, os.WriteFile(s.path(name), []byte(text), 0o700))
}

func (s slurm) freePort() int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(s, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// command leaves out the environment's own Slurm settings, so that no other cluster is reached.
func (s slurm) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = s.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "SLURM_CONF=" + s.path("slurm.conf"), "GORACE=atexit_sleep_ms=0"}
	return cmd
}

func (s slurm) daemon(name string, args ...string) {
	log, err := os.Create(s.path(name + ".log"))
	require.NoError(s, err)
	defer log.Close()
	cmd := s.command(name, args...)
	cmd.Stdout, cmd.Stderr = log, log
	require.NoError(s, cmd.Start())
	s.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

func (s slurm) await(what string, done func() bool) {
	for deadline := time.Now().Add(90 * time.Second); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			logs, _ := s.command("sh", "-c", "squeue; tail -n 20 *.log */*.log").CombinedOutput()
			s.Fatalf("gave up waiting for %s\n%s", what, logs)
		}
	}
}

func TestTheSlurmScriptRequeuesResumesAndMerges(t *testing.T) {
	t.Parallel()
	s := startSlurm(t)
	script, err := filepath.Abs("../../examples/slurm/whittle-array.sh")
	require.NoError(t, err)
	// Shard 2 is slow at its first attempt, so that the warning finds it at work.
	s.write("whittle", `#!/bin/sh
[ "$SLURM_ARRAY_TASK_ID/${SLURM_RESTART_COUNT:-0}" = 2/0 ] && set -- "$@" --algorithm backtrack
exec whittle "$@"
`)
	submit := s.command(script, "3", "a job", "count", "nqueens", "14")
	submit.Env = append(submit.Env, "WHITTLE="+s.path("whittle"))
	task := regexp.MustCompile(`\d+`).FindString(string(requireOutput(t, submit))) + "_2"

	s.await("some progress", func() bool { return finishedParts(s.path("a job/shard-2.saved")) > 0 })
	requireOutput(t, s.command("scancel", "--batch", "--signal=USR1", task))
	s.await("the requeue", func() bool {
		out, _ := s.command("scontrol", "show", "job", task).Output()
		return strings.Contains(string(out), "Restarts=1") && strings.Contains(string(out), "JobState=PENDING")
	})
	require.Positive(t, finishedParts(s.path("a job/shard-2.saved")))
	require.False(t, s.exists("a job/merge.log"), "the merge must wait")
	// Slurm would hold the task for two minutes. Within the second in which it
	// ended, the node would take a new launch for the revoked one.
	requireOutput(t, s.command("scontrol", "update", "JobId="+task, "StartTime=now+2"))

	s.await("the merge", s.queueIsEmpty)
	complaints, err := os.ReadFile(s.path("a job/merge.log"))
	require.NoError(t, err)
	require.Empty(t, string(complaints))
	result, err := os.ReadFile(s.path("a job/result.json"))
	require.NoError(t, err)
	requireCount(t, 365_596, result)
}

// A stand-in for sbatch writes down each job, and the test runs them in its own order.
func TestTheSlurmScriptNeverPublishesAnEarlierJobsTotal(t *testing.T) {
	t.Parallel()
	s := slurm{t, t.TempDir()}
	script, err := filepath.Abs("../../examples/slurm/whittle-array.sh")
	require.NoError(t, err)
	s.write("sbatch", `#!/bin/bash
[[ -e refuse && $* == *$(<refuse)* ]] && exit 1
while [[ $1 == --* ]]; do shift; done
printf '%q ' "$@" >>jobs
echo >>jobs
echo 1
`)
	command := func(size string) *exec.Cmd {
		cmd := s.command(script, "2", "results", "solve", "nqueens", size)
		cmd.Env = append(cmd.Env, "PATH="+s.dir+":"+os.Getenv("PATH"))
		return cmd
	}
	submit := func(size string) (shard, merge string) {
		s.write("jobs", "")
		requireOutput(t, command(size))
		jobs, err := os.ReadFile(s.path("jobs"))
		require.NoError(t, err)
		shard, merge, _ = strings.Cut(string(jobs), "\n")
		return "for i in 1 2; do SLURM_ARRAY_TASK_ID=$i " + shard + "; done", merge
	}
	run := func(job string) error { return s.command("bash", "-c", job).Run() }

	oldShards, oldMerge := submit("4")
	require.NoError(t, run(oldShards))
	require.NoError(t, run(oldMerge))
	require.True(t, s.exists("results/result.json"))

	earlier, err := os.ReadFile(s.path("results/result.json"))
	require.NoError(t, err)
	for _, refused := range []string{"--as-shard", "--as-merge"} {
		s.write("refuse", refused)
		s.write("jobs", "")
		require.Error(t, command("6").Run())
		require.Equal(t, refused == "--as-merge", run("SLURM_ARRAY_TASK_ID=1 bash jobs") != nil, "the shards of a failed submission do nothing")
		require.NoError(t, run(oldMerge), "the earlier submission still has the folder")
		kept, err := os.ReadFile(s.path("results/result.json"))
		require.NoError(t, err)
		require.Equal(t, earlier, kept)
	}
	require.NoError(t, os.Remove(s.path("refuse")))

	shards, merge := submit("5")
	require.NoError(t, run("grep -q 4-queens results/earlier-*/result.json"))
	require.Error(t, run(merge), "no shard of this job has run")
	require.Error(t, run(oldShards))
	require.Error(t, run(merge))
	require.NoError(t, run(shards))
	require.Error(t, run(oldMerge))
	require.False(t, s.exists("results/result.json"))
	require.NoError(t, run(merge))
	result, err := os.ReadFile(s.path("results/result.json"))
	require.NoError(t, err)
	require.Contains(t, string(result), "5-queens")

	s.write("overtaken", "#!/bin/bash\nwhittle \"$@\"\necho later >results/submission\nrm results/result.json\n")
	require.Error(t, run("WHITTLE=./overtaken "+merge), "a later submission comes during the merge")
	require.False(t, s.exists("results/result.json"))
}
