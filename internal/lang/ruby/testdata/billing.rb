require 'json'
require_relative '../lib/money'

module Shop
  LIMIT = 10

  # A bill for one order.
  class Billing::Invoice < Document
    include Printable
    extend Finders
    attr_reader :total, :lines
    Row = Struct.new(:name) do
      def label; name; end
    end

    # Starts empty.
    def initialize(order, tax = 0, *rest, due:, note: nil, **options, &block)
      @order = order
      @ledger = Ledger.new(order)
      super
    end

    def self.build(order) = new(order)

    def pay!
      receipt = Shop::Receipt.new
      receipt.sign "pay! #{number}"
      @ledger&.record(receipt, at: now)
      lines.each { |line, (a, b)| line.close }
      lines.map(&:price)
      self.total = 0
      self.class.build(::Order)
      first, second = split
      receipt
    rescue Declined => e
      e.report
    end
    alias settle pay!
    alias_method :close, :pay!

    class << self
      def find(id); end
    end

    def total=(value); end
    protected def compare(other); end

    private

    # Hidden.
    def number
      return LIMIT if paid?
    end
  end
end

def helper; end
