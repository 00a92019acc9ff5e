cases:
  component-with-one-more-attribute:
    expect: {R6: violated}
    before:
      src/Cart.jsx: |
        export function Cart({ cart, onEdit }) {
          return (
            <form>
              %repeat 22: <Field value={cart.part%n} onChange={() => onEdit(%n)} />
            </form>
          );
        }
    after:
      src/Wishes.jsx: |
        export function Wishes({ cart, onEdit }) {
          return (
            <form>
              %repeat 10: <Field value={cart.part%n} onChange={() => onEdit(%n)} />
              <Field required value={cart.part11} onChange={() => onEdit(11)} />
              %repeat 12..22: <Field value={cart.part%n} onChange={() => onEdit(%n)} />
            </form>
          );
        }
  row-of-wrappers-with-other-class-names:
    expect: {R6: quiet}
    before:
      src/Card.jsx: |
        %repeat 6: export const Card%n = forwardRef((props, ref) => (\n<div\nref={ref}\nclassName={join("card-%n", props.className)}\n{...props}\n/>\n));
    after:
      src/Alert.jsx: |
        %repeat 6: export const Alert%n = forwardRef((props, ref) => (\n<div\nref={ref}\nclassName={join("alert-%n", props.className)}\n{...props}\n/>\n));
  copy-that-calls-another-method:
    expect: {R6: violated}
    before: {lib/a.js: "function a(x) {\n  %repeat 24: x.f%n(x.g);\n}\n"}
    after:
      lib/b.js: "function b(x) {\n  %repeat 11: x.f%n(x.g);\n  x.other(x.g);\n  %repeat 13..24: x.f%n(x.g);\n}\n"
  copy-crammed-on-to-one-line:
    expect: {R6: violated}
    before:
      lib/a.js: &crammed >
        function a(x) {
        x.a(x.g); x.b(x.g); x.c(x.g); x.d(x.g); x.e(x.g); x.f(x.g); x.h(x.g); x.i(x.g);
        x.j(x.g); x.k(x.g); x.l(x.g); x.m(x.g); x.n(x.g); x.o(x.g); x.p(x.g); x.q(x.g);
        x.r(x.g); x.s(x.g); x.t(x.g); x.u(x.g); x.v(x.g); x.w(x.g); x.y(x.g); x.z(x.g); }
    after: {lib/b.js: *crammed}
  drawing-repeated:
    expect: {R6: quiet}
    before:
      src/Logo.jsx: &drawing |
        export const Logo = ({ size }) => (
          <svg width={size}>
            %repeat 30: <circle cx="%n" cy="4" r="2" />
          </svg>
        );
    after: {src/Mark.jsx: *drawing}
  short-markup-styled-another-way:
    expect: {R6: quiet}
    before:
      src/Wide.jsx: |
        export const Wide = ({ cart }) => (
          <nav className="wide">
            %repeat 9: <Link to={cart.page%n} />
            <hr className="mx-4" />
            %repeat 10..18: <Link to={cart.page%n} />
            <Total size="large" of={cart.total} />
          </nav>
        );
    after:
      src/Narrow.jsx: |
        export const Narrow = ({ cart }) => (
          <nav className="narrow">
            %repeat 9: <Link to={cart.page%n} />
            <hr className="mx-1" />
            %repeat 10..18: <Link to={cart.page%n} />
            <Total size="small" of={cart.total} />
          </nav>
        );
