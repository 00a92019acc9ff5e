cases:
  page-of-static-markup:
    expect: {R7: quiet, COST: quiet}
    after:
      src/Terms.tsx: |
        export const Terms = ({ text }: Props) => (
          <main>
            %repeat 90: <p className="clause">\n  {text.clause%n}\n</p>
          </main>
        )
  markup-of-over-twice-the-limit:
    expect: {R7: violated}
    after:
      src/Terms.tsx: |
        export const Terms = ({ text }: Props) => (
          <main>
            %repeat 105: <p className="clause">\n  {text.clause%n}\n</p>
          </main>
        )
  handlers-inside-markup-count-in-full:
    expect: {R7: violated, COST: note}
    after:
      src/Pad.tsx: |
        export const Pad = ({ pad }: Props) => (
          <div>
            %repeat 30: <Key onPress={() => {\n  pad.down%n()\n  pad.beep%n()\n  pad.up%n()\n}}\n/>
          </div>
        )
  drawing:
    expect: {R7: quiet, COST: quiet}
    after:
      src/Logo.tsx: |
        export function Logo() {
          return (
            <svg viewBox="0 0 9 9">
              %repeat 120: <path\n  d="M%n 0"\n/>
            </svg>
          )
        }
  menu-with-callbacks:
    expect: {R7: quiet, COST: quiet}
    after:
      src/menu.ts: |
        export function menu(app: App) {
          return [
            %repeat 40: {\n  label: app.say('item%n'),\n  click: () => app.open%n(),\n},
          ]
        }
  chain-of-options:
    expect: {R7: quiet}
    after:
      src/cli.ts: |
        export function cli(program: Command) {
          program
            %repeat 160: .option('--flag%n', describe%n)
        }
  types-alone:
    expect: {COST: quiet}
    after: {src/shapes.ts: "%repeat 30: export interface Shape%n {\\n  side: number; tint: string\\n}\n"}
  long-function-inside-one-that-grows-a-little:
    expect: {R7: violated}
    before:
      src/run.ts: |
        export function run(job: Job) {
          %repeat 400: job.step%n(job.day)
          return job
        }
    after:
      src/run.ts: |
        export function run(job: Job) {
          %repeat 260: job.step%n(job.day)
          const audit = () => {
            %repeat 160: check%n(await job.log)
          }
          return job
        }
  props-that-are-only-handed-on:
    expect: {R7: quiet}
    after:
      src/Desk.tsx: |
        export const Desk = ({ desk }: Props) => (
          <Drawer
            %repeat 320: slot%n={desk.slot%n}
          />
        )
  props-that-each-decide-something:
    expect: {R7: violated}
    after:
      src/Desk.tsx: |
        export const Desk = ({ desk }: Props) => (
          <Drawer
            %repeat 320: slot%n={desk.slot%n && desk.isOpen}
          />
        )
