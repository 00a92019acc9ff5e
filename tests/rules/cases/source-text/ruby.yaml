# The format is described in ../../table.py.
common:
  lib/g.rb: |
    class G; end

cases:
  let:
    expect: {R10: violated}
    after:
      spec/g_spec.rb: |
        RSpec.describe G do
          PATH = File.expand_path('../lib/g.rb', __dir__)
          let(:source) { File.read(PATH) }
          context 'x' do
            it('a') { expect(source).to include('x') }
          end
        end
