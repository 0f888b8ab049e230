class Loom
  @@made = 0

  def initialize(width:, **nil)
    @width = width
    @@made += 1
  end

  def weave(*, **, &)
    @rows ||= [1, 2].map { it * @width }
    spin(*, **, &)
    ready = @rows
      && @width
    case ready
    in {rows:} then $woven = rows
    end
  end
end

RSpec.describe Loom do
  def loom = Loom.new(width: 2)

  context "when threaded" do
    it "weaves a row" do
      loom.weave
    end
    it { is_expected.to be_ready }
  end
end
