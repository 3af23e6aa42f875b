//! `ders serve`, over HTTP. The page's own behaviour is tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::driver::{Course, DERS, has, lacks};

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn of(course: &Course) -> Self {
        Self::after("", course)
    }

    /// `prelude` runs in the server's shell.
    fn after(prelude: &str, course: &Course) -> Self {
        let mut shell = std::process::Command::new("bash");
        shell.args(["-c", &format!("{prelude}\nexec '{DERS}' serve --port 0")]).current_dir(course.path(""));
        let (mut child, mut line) =
            (shell.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, host: line.split('/').nth(2).unwrap().to_owned() }
    }

    fn open(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(
            stream,
            "{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream
    }

    fn request(&self, start: &str, headers: &str, body: &str) -> String {
        let mut response = String::new();
        self.open(start, headers, body).read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    /// Once its runs have ended.
    fn page(&self) -> String {
        let mut attempts = std::iter::repeat_with(|| self.get("/a.html")).take(60);
        attempts.find(|page| page.contains("\"is_computing\":false")).unwrap()
    }

    fn act(&self, action: &str, path: &str, text: &str) -> String {
        let body = json!({ "action": action, "lesson": "a", "path": path, "text": text, "row": 0 }).to_string();
        self.request(
            "POST /_ders/panel",
            &format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json", self.host),
            &body,
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn it_serves_only_the_site_and_only_to_itself() {
    let course = Course::of("# Ders\n\n![r](r.png) {{ n }}", "n = 1");
    course.write("lessons/a/r.png", "resim").write("lessons/a/gizli.txt", "gizli");
    let server = Server::of(&course);
    assert!(server.host.starts_with("127.0.0.1:"));
    for (path, content) in [
        ("/", "href=\"a.html\""),
        ("/a.html", "data-expression=\"n\""),
        ("/a/r.png", "resim"),
        ("/assets/search-index.js", "Ders"),
    ] {
        has(&server.get(path), &["200 OK", content]);
    }
    for path in [
        "/a/gizli.txt",
        "/a/params.toml",
        "/lessons/a/lesson.md",
        "/a/../lessons/a/gizli.txt",
        "/assets/%2e%2e/lessons/a/gizli.txt",
        "/b.html",
    ] {
        has(&server.get(path), &["404"]);
    }
    has(&server.request("GET /a.html", "Host: example.org", ""), &["403"]);
    let change = json!({ "action": "set", "lesson": "a", "path": "n", "text": "2" }).to_string();
    has(
        &server.request(
            "POST /_ders/panel",
            &format!("Host: {}\r\nOrigin: http://example.org\r\nContent-Type: application/json", server.host),
            &change,
        ),
        &["403"],
    );
    has(
        &server.request("POST /_ders/panel", &format!("Host: {}\r\nContent-Type: text/plain", server.host), &change),
        &["415"],
    );
    has(&server.page(), &[">1</span>"]);
    assert!(!course.path("out").exists());
}

#[test]
fn saves_show_and_nothing_runs_without_cause() {
    let course = Course::of("Eski {{ m.n }}", "[m]\ncommand = [\"sh\", \"m.sh\"]\nn = 1");
    course.write("lessons/a/m.sh", "echo >> ../../../runs; cat");
    let server = Server::of(&course);
    let events = server.open("GET /_ders/events", &format!("Host: {}", server.host), "");
    events.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let mut changes = BufReader::new(&events).lines().map_while(Result::ok).filter(|line| line.starts_with("data"));
    assert!(changes.next().is_some());
    server.page();
    for word in ["Yeni", "Son"] {
        course.write("gecici", format!("{word} {{{{ m.n }}}}")).shell("mv gecici lessons/a/lesson.md").ok();
        assert!(changes.next().is_some());
        has(&server.page(), &[word]);
    }
    events.set_read_timeout(Some(Duration::from_millis(500))).unwrap();
    changes.count();
    course.write("lessons/a/.lesson.md.swp", "takas").write("lessons/a/m.sh~", "yedek");
    has(&server.page(), &["Son"]);
    assert!(
        !BufReader::new(&events).lines().map_while(Result::ok).any(|line| line.starts_with("data")),
        "a change while idle"
    );
    assert_eq!(course.read("../runs").len(), 1);
    course.edit("lessons/a/m.sh", "cat", "echo '{\"n\": 9}'");
    has(&server.page(), &[">9</span>"]);
}

#[test]
fn an_error_stands_over_the_last_good_page() {
    let course = Course::of("Sağlam.", "");
    let server = Server::of(&course);
    server.page();
    course.write("lessons/a/lesson.md", "\n{{ yok }}");
    has(&server.page(), &["<p>Sağlam.", "lesson.md:2", "{{ yok }}"]);
    course.write("lessons/a/lesson.md", "Düzeldi.");
    lacks(&server.page(), &["Sağlam", "lesson.md:2"]);
}

#[test]
fn the_panel_changes_parameters_only() {
    let params = "ad = \"Van\"\nyol = \"k.py\"\n[m]\ncommand = [\"cat\"]\nn = 1\n[d]\ndata = \"d.json\"";
    let course = Course::of("{{ ad }} {{ m.n }} {{ d.x }}\n\n{{ listing(file=yol) }}", params);
    course.write("lessons/a/k.py", "").write("lessons/a/d.json", "{\"x\": 1}");
    let server = Server::of(&course);
    for (path, text) in [
        ("m.command", "[\"ls\"]"),
        ("m.command.0", "ls"),
        ("m", "{command=[\"ls\"]}"),
        ("d.data", "k.py"),
        ("yol", "d.json"),
        ("ad", "../x"),
        ("m.n", "iki"),
        ("m.n", "3.000"),
    ] {
        has(&server.act("set", path, text), &["422"]);
    }
    has(&server.act("set", "ad", "Muş"), &["200 OK"]);
    has(&server.page(), &[">Muş</span>"]);
    server.act("reset", "", "");
    server.act("save", "", "");
    assert_eq!(course.read("lessons/a/params.toml"), params);
}

#[test]
fn save_keeps_comments_order_and_line_ends() {
    let params =
        "# Baş\r\nz   = 1  # not\r\na = 0.5\r\n\r\n[m] # model\r\nmodel = \"hash_structure\"\r\nbooks = 1000\r\n";
    let course = Course::of("{{ z }} {{ a }} {{ m.sample.fields }}", params);
    let server = Server::of(&course);
    for (path, text) in [("z", "7"), ("a", "1.2340"), ("m.threshold", "9"), ("m.other_records.1.count", "6")] {
        has(&server.act("set", path, text), &["200 OK"]);
    }
    assert_eq!(course.read("lessons/a/params.toml"), params);
    has(&server.act("save", "", ""), &["200 OK"]);
    let kept = params.replace("= 1  #", "= 7  #").replace("0.5", "1.2340");
    has(&course.read("lessons/a/params.toml"), &[&format!("{kept}threshold = 9\r\nother_records = [")]);
    assert_eq!(course.values("a")["m"]["records"][2]["count"], 6);
}

#[test]
fn a_save_that_cannot_be_written_loses_nothing() {
    let params = format!("n = 1\n{}", "# dolgu\n".repeat(500));
    let course = Course::of("{{ n }}", &params);
    let server = Server::after(crate::faults::FULL_DISK, &course);
    server.act("set", "n", "2");
    has(&server.act("save", "", ""), &["422", "cannot write"]);
    has(&server.page(), &[">2</span>"]);
    assert_eq!((course.read("lessons/a/params.toml"), course.tree("").len()), (params, 2));
}

/// The text of `params.toml` after these actions and Save.
fn saved(params: &str, actions: &[(&str, &str, &str)]) -> String {
    let course = Course::of("# Ders", params);
    let server = Server::of(&course);
    for (action, path, text) in actions.iter().chain(&[("save", "", "")]) {
        has(&server.act(action, path, text), &["200 OK"]);
    }
    course.read("lessons/a/params.toml")
}

#[test]
fn values_are_read_as_a_turkish_author_types_them() {
    for (old, typed, new) in [
        ("0.25", "0,4", "0.4"),
        ("0.25", "%30", "0.3"),
        ("0.25", "12,5 %", "0.125"),
        ("0.25", "-,5", "-0.5"),
        ("0.25", "2", "2.0"),
        ("0.25", "1,250", "1.25"),
        ("0.25", "1,234", "1.2340"),
        ("1", "1.250.000", "1250000"),
        ("1", "1.250,5", "1250.5"),
        ("1", "−3", "-3"),
        ("1", "1e3", "1000"),
        ("[1.0, 2.0]", "[1,5, 2,75]", "[1.5, 2.75]"),
        ("[1.0, 2.0]", "1,5; 2; 3", "[1.5, 2.0, 3.0]"),
        ("[1.0, 2.0]", "[0.5,0.25]", "[0.5, 0.25]"),
        ("[1, 2]", "[3,4,5]", "[3, 4, 5]"),
        ("2026-01-05", "2026-02-06", "2026-02-06"),
        ("2026-01-05", "7.3.2027", "2027-03-07"),
        ("2026-01-05", "7 Mart 2027", "2027-03-07"),
        ("\"2026-01-05\"", "07.03.2027", "\"2027-03-07\""),
        ("[2026-01-05]", "[2026-01-05, 2026-01-06]", "[2026-01-05, 2026-01-06]"),
    ] {
        assert_eq!(saved(&format!("x = {old}\n"), &[("set", "x", typed)]), format!("x = {new}\n"), "{typed}");
    }
    let course = Course::of("# Ders", "faiz = 25\nl = [1, 2]\nll = [[1.0]]\nbas = 2026-01-05");
    let server = Server::of(&course);
    for (path, typed, cause) in [
        ("faiz", "%30", "`30` if it counts in per cent"),
        ("faiz", "5.000", "two ways"),
        ("faiz", "", "missing"),
        ("faiz", "1e30", "too large"),
        ("l", "[1,5]", "two ways"),
        ("ll", "[[1,5, 2,5]]", "start a fraction"),
        ("bas", "30.02.2026", "not a date"),
    ] {
        has(&server.act("set", path, typed), &["422", cause]);
    }
}

#[test]
fn save_touches_only_the_values_that_changed() {
    let list = "l = [\n  1, # bir\n  # ara\n  2,\n  3 # üç\n]\n";
    for (typed, new) in [
        ("1, 5, 3", list.replace('2', "5")),
        ("1, 3", list.replace("  2,\n", "")),
        ("2", "l = [\n  # bir\n  # ara\n  2,\n  # üç\n]\n".to_owned()),
        ("1, 2, 3, 4", list.replace("3 # üç\n", "3, # üç\n  4,\n")),
        ("0, 1, 2, 3", list.replace("  1,", "  0,\n  1,")),
    ] {
        assert_eq!(saved(list, &[("set", "l", typed)]), new);
    }
    let rows = "r = [\n  {a=1, b=0x10}, # ilk\n  {a=2, b=2}, # son\n]\n";
    assert_eq!(saved(rows, &[("add", "r", "")]), rows.replace("son\n", "son\n  { a = 2, b = 2 },\n"));
    assert_eq!(saved(rows, &[("set", "r.0.a", "7")]), rows.replace("a=1", "a=7"));
    assert_eq!(saved(rows, &[("remove", "r", ""), ("set", "r.0.b", "9")]), "r = [\n  # ilk\n  {a=2, b=9}, # son\n]\n");
    let untidy = "\u{feff}t.a=1_000\r\nad = 'Mus\u{327}'\nt . b = 2\nm.model = 'hash_structure'";
    assert_eq!(saved(untidy, &[("set", "t.b", "3")]), untidy.replace("= 2\n", "= 3\n"));
    assert_eq!(saved(untidy, &[("set", "m.books", "500")]), format!("{untidy}\r\nm.books = 500"));
}

#[test]
fn a_prose_edit_runs_no_cell_again() {
    let text = "# Ders\n\n```{python}\nopen('../../../runs', 'a').write('x')\nk = 3\n```\n\nEski {{ h.k }}";
    let course = Course::of(text, "[h]\ncells = \"python\"");
    let server = Server::of(&course);
    has(&server.page(), &[">3</span>"]);
    course.edit("lessons/a/lesson.md", "# Ders\n", "# Ders\n\nYeni.\n");
    has(&server.page(), &["Yeni."]);
    assert_eq!(course.read("../runs"), "x");
    course.edit("lessons/a/lesson.md", "k = 3", "k = 1 / 0");
    has(&server.page(), &["lesson.md:7"]);
    course.edit("lessons/a/lesson.md", "Yeni.", "Yeni.\n\nDaha.");
    has(&server.page(), &["lesson.md:9"]);
}

#[test]
fn a_program_that_changes_its_own_input_is_named() {
    let course = Course::of("{{ m.n }}", "[m]\ncommand = [\"sh\", \"-c\", \"echo >> ../../../log; cat\"]\nn = 1");
    course.write("../log", "");
    has(&Server::of(&course).page(), &["change each time that it runs"]);
}

#[cfg(target_os = "linux")]
#[test]
fn old_results_are_let_go() {
    let course = Course::of("{{ m.params.n }}", "[m]\ncommand = [\"cat\", \"rows.json\"]\nn = 0");
    course.write("lessons/a/rows.json", json!({ "rows": vec![json!({ "a": 1, "b": "x" }); 30_000] }).to_string());
    let server = Server::of(&course);
    let kibibytes_after = |edits: std::ops::Range<u32>| {
        for n in edits {
            server.act("set", "m.n", &n.to_string());
            has(&server.page(), &[&format!(">{n}</span>")]);
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let (early, late) = (kibibytes_after(1..11), kibibytes_after(11..101));
    assert!(late < 2 * early, "{early} KiB, then {late} KiB");
}

#[test]
fn an_image_costs_the_same_on_a_page_of_any_size() {
    let time_of_one = |images: usize| {
        let course = Course::of(&(0..images).map(|n| format!("![r](r{n}.png)\n\n")).collect::<String>(), "");
        (0..images).for_each(|n| _ = course.write(&format!("lessons/a/r{n}.png"), format!("resim {n}")));
        let server = Server::of(&course);
        server.page();
        let time = |n| {
            let start = std::time::Instant::now();
            has(&server.get(&format!("/a/r{n}.png")), &[&format!("resim {n}")]);
            start.elapsed()
        };
        (0..10).map(time).min().unwrap()
    };
    let (few, many) = (time_of_one(10), time_of_one(500));
    assert!(many < 5 * few + Duration::from_millis(2), "{few:?}, then {many:?}");
}

#[test]
fn a_lesson_does_not_wait_behind_the_programs_that_the_index_started() {
    let course = Course::of("{{ m.n }}", "[m]\ncommand = [\"cat\"]\nn = 1");
    let gated = "command = [\"sh\", \"-c\", \"until [ -e $GATE ]; do sleep 0.1; done; cat\"]\nrun_timeout = 100";
    let runs: String = (0..100).map(|n| format!("[r{n}]\n{gated}\nn = {n}\n")).collect();
    course.lesson("b", "# Yavaş", &runs);
    let gate = course.path("../gate");
    let server = Server::after(&format!("export GATE='{}'", gate.display()), &course);
    has(&server.get("/"), &["Yavaş", "\"is_computing\":true"]);
    course.edit("lessons/a/params.toml", "n = 1", "n = 2");
    let page = server.page();
    course.write("../gate", "").shell(&format!("kill {}", server.child.id())).ok();
    has(&page, &[">2</span>"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_is_told_though_the_system_dropped_its_event() {
    let course = Course::of("Eski", "");
    let server = Server::of(&course);
    let events = server.open("GET /_ders/events", &format!("Host: {}", server.host), "");
    events.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let mut changes = BufReader::new(&events).lines().map_while(Result::ok).filter(|line| line.starts_with("data"));
    assert!(changes.next().is_some());
    let queue = std::fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    course.shell(&format!("kill -STOP {}", server.child.id())).ok();
    let mut swaps = ["a.swp", "b.swp"].map(|name| std::fs::File::create(course.path("lessons").join(name)).unwrap());
    (0..2 * queue.trim().parse::<usize>().unwrap()).for_each(|turn| swaps[turn % 2].write_all(b"x").unwrap());
    course.write("lessons/a/lesson.md", "Yeni").shell(&format!("kill -CONT {}", server.child.id())).ok();
    assert!(changes.next().is_some());
}

#[test]
fn a_reload_repeats_a_program_that_declares_no_inputs() {
    let course = Course::of("Değer {{ m.n }}", "[m]\ncommand = [\"sh\", \"m.sh\"]");
    course.write("lessons/a/m.sh", "cat ../../veri/n.json").write("veri/n.json", "{\"n\": 4711}");
    let server = Server::of(&course);
    has(&server.page(), &["4.711"]);
    course.write("veri/n.json", "{\"n\": 4712}");
    server.request("GET /a.html", &format!("Host: {}\r\nCache-Control: max-age=0", server.host), "");
    has(&server.page(), &["4.712"]);
}
