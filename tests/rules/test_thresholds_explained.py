"""Numbers that explain themselves, beside numbers like them that do not.

Each language has one file. R9 must report the lines that end in a tab, and no others.
"""

import pytest

from tiergate.gate.golden import judge_files

FILES = {
    "app/a.py": """\
import time
def closing(minute): return minute > 59
def stale(days): return days > 31\t
def share(part): return 0 <= part <= 100
def aged(age): return age > 24 * 60 * 60
def old(age): return age > 3 * 60 * 60\t
def title(text): return text[:27] + "..." if len(text) > 30 else text
def clip(text): return text[:9000] + "..." if len(text) > 9000 else text\t
def engine(tokens): return "large-2" if tokens > 7000 else "small-2"\t
def row_colour(score): return "red" if score > 7 else "green"
def compact(count):
    digits = 1 if count < 50_000 else 0
    return f"{round(count / 1000, digits)}K"
def batch(count):
    size = 1 if count < 50_000 else 0\t
    print(f"{size} at once")
    return split(size)
def rank(post):
    is_popular = post.views > 350
    return is_popular
def offer(post):
    needs_search = post.is_open or post.rows > 40
    is_worthy = post.views > 350 and post.age < 9\t\t
def look(score):
    if score > 7: return {"colour": RED, "label": "High"}
    return {"colour": GREEN, "label": "Low"}
def plan(score):
    if score > 7: return {"fee": DOUBLE, "label": "High"}\t
    return {"fee": SINGLE, "label": "Low"}
def pin(code):
    assert len(code) < 12, "a PIN has fewer than 12 digits"
    if code.tries > 6:\t
        raise ValueError("too many tries")
    if code.age > 90_000:
        raise ValueError("a code is good for 90 seconds")
def size(pool, problems):
    if pool.idle_workers > 64:
        problems.append("The number of idle workers is too high.")
def fold(rows):
    if len(rows) > 45:
        # The printer's page holds no more.
        split(rows)
def twice(a, b):
    # 3. Compare them.
    first = load(a)
    if first > 3: stop(a)\t
    if b > 3: stop(b)
def poll(door):
    while not door.is_open():
        time.sleep(0.2)
    time.sleep(0.3)\t
def await_port(port, end):
    while time.time() < end:
        time.sleep(min(0.5, end - port.now))
        time.sleep(max(0.6, end - port.now))\t
# Fewer than three boxes leave nothing to spread.
def spread(boxes, gaps):
    boxes = order(boxes)
    if len(boxes) < 3: return
    if len(gaps) < 4: return\t
def crawl(pages):
    for page in pages:
        time.sleep(0.2)\t
def connect(sock):
    sock.settimeout(12)
    say("Trying again in 8 seconds")
    time.sleep(8)
""",
    "src/a.tsx": """\
export function Inbox({ mail }: Props) {
  const [saved, setSaved] = useState(false)
  const flash = () => setTimeout(() => setSaved(false), 1800)
  const calm = throttle(reload, 150)
  const later = () => setTimeout(() => { void reload() }, 600)\t
  const send = () => { if (mail.size < 700) return; post(mail) }\t
  return <p className={mail.score > 6 ? hot : cold}>{mail.length > 9 && <More />}</p>
}
export function nearEnd(list: HTMLElement) {
  const left = list.scrollHeight - list.scrollTop
  return left < 48
}
export function bytes(n: number) {
  if (n < 5000) return `${n} B`
  return `${(n / 1e3).toFixed(1)} kB`
}
export function objection(n: number) {
  if (n > 5000) return `${n} is too many`\t
  return null
}
export async function ready(port: Port, stop: AbortController) {
  setTimeout(() => stop.abort(), 9000)
  const timeout = setTimeout(finish, 7000)
  if (parseInt(port.name, 10) > LAST_PORT) stop.abort()
  if (port.lines < 5) console.info(port.line); else console.debug(port.line)
  if (port.backlog > 900) console.warn(port.line)\t
  await port.waitUntilOpen(6000)
  while (!port.open) await new Promise((done) => setTimeout(done, 50))
  await withRetry(port.ping, 4, 800)\t\t
}
/** Gives up after 15 bad rows. */
export function load(rows: Row[], bad: number) {
  for (let i = 0; i < 16; i++) rows.push(blank())
  for (let i = 0; i < 6; i++) if (claim(rows)) break\t
  return bad > 15
}
""",
    "a.go": """\
package a
import ("context"; "fmt"; "time")
func Ask(ctx context.Context) { ctx, stop := context.WithTimeout(ctx, 9*time.Second); stop() }
func Old(at time.Time) bool { return time.Since(at) > 24*time.Hour }
func Poll(j Job) { for !j.Done() { time.Sleep(100 * time.Millisecond) } }
func Slow(j Job) { for !j.Done() { time.Sleep(3 * time.Second) } }\t
func Tell(n int) { if n > 12 { fmt.Println("and more") } }
""",
    "src/a.rs": """\
pub fn client(b: Builder) -> Builder { b.read_timeout(Duration::from_secs(7)) }
pub fn poll(j: &Job) { while !j.done() { thread::sleep(Duration::from_millis(20)); } }
pub fn rest() { thread::sleep(Duration::from_millis(20)); }\t
pub fn valid(month: u32) -> bool { month <= 12 }
pub fn title(t: &str) -> Option<String> { if t.len() > 80 { Some(format!("{t}…")) } else { None } }
pub fn quota(n: usize) -> Option<Plan> { if n > 80 { Some(LARGE) } else { None } }\t
pub fn id(key: &str) -> &str {
    let parts: Vec<&str> = key.splitn(4, ':').collect();
    if parts.len() >= 4 { parts[1] } else { key }
}
pub fn is_long(text: &str) -> bool { text.split(' ').count() > 6 }\t
""",
    "src/main/java/A.java": """\
class A {
  void poll(Job j) throws Exception { while (!j.done()) Thread.sleep(40); }
  void open(Socket s) throws Exception { s.setSoTimeout(4000); }
  void name(String n) { if (n.length() > 64) throw new Error("64 letters at most"); }
  void rest() throws Exception { Thread.sleep(4000); }\t
}
""",
    "lib/a.rb": """\
def badge(count) = count > 9 ? "9+" : count.to_s
def poll(job)
  sleep 0.1 until job.done?
  sleep 40\t
end
""",
    "src/a.php": """\
<?php
function poll($job) { while (!$job->done()) { usleep(20000); } }
function slow($job) { while (!$job->done()) { sleep(20); } }\t
function late($hour) { return $hour >= 24; }
""",
}


@pytest.fixture(scope="module")
def findings():
    verdict = judge_files({}, {path: text.encode() for path, text in FILES.items()})
    return [found for found in verdict.findings if found.code == "R9"]


@pytest.mark.parametrize("path", FILES)
def test_only_the_unexplained_numbers_are_reported(path, findings):
    lines = FILES[path].split("\n")
    reported = [lines[found.line - 1] for found in findings if found.path == path]
    assert reported == [line for line in lines for _ in range(line.count("\t"))]
