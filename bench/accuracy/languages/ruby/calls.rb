# Runs a project's tests, and records which definition each call reached. A call that never ran is undecided.
# Usage, in the project's folder: ruby calls.rb OUTPUT TEST_FILE...
require "json"
require "ripper"
require "set"

ROOT = "#{Dir.pwd}/".freeze
OUTPUT = ARGV.shift
TESTS = ARGV.slice!(0..)

# The names that one file writes, by Ruby's own parser.
class Source
  WORDS = %i[on_ident on_const on_kw on_label].freeze

  def initialize(path)
    @path = path
    @text = File.read(path, encoding: "utf-8").scrub
  end

  # Every name in the file, with its line. Any of them may be a call that never ran.
  def words
    @words ||= Ripper.lex(@text).filter_map { |(line, _), type, word| [word.chomp(":"), line] if WORDS.include?(type) }
  end

  # The line on which the call that Ruby reports at `line` spells `name`. Ruby reports where a call starts.
  def line_of(name, line)
    calls.fetch(name, []).select { |first, last, _| line.between?(first, last) }.min_by { |_, _, at| (at - line).abs }&.last
  end

  private

  def calls
    @calls ||= Hash.new { |all, name| all[name] = [] }.tap do
      @lines = words.group_by(&:first).transform_values { |found| found.map(&:last) }
      collect(RubyVM::AbstractSyntaxTree.parse(@text), _1)
    end
  end

  def collect(node, found)
    return unless node.is_a?(RubyVM::AbstractSyntaxTree::Node)

    receiver = node.children.first if %i[CALL QCALL ATTRASGN OP_ASGN2].include?(node.type)
    from = receiver ? receiver.last_lineno : node.first_lineno
    names_in(node).each do |name|
      at = @lines.fetch(name.chomp("="), []).find { |line| line.between?(from, node.last_lineno) }
      found[name] << [node.first_lineno, node.last_lineno, at] if at
    end
    node.children.each { |child| collect(child, found) }
  end

  def names_in(node)
    case node.type
    when :CALL, :QCALL, :ATTRASGN then [node.children[1].to_s]
    when :FCALL, :VCALL then [node.children[0].to_s]
    when :OP_ASGN2 then [node.children[2].to_s, "#{node.children[2]}="]
    when :SUPER, :ZSUPER then ["super"]
    # A symbol is a call where it is sent, or passed as a block.
    when :LIT then node.children.grep(Symbol).map(&:to_s)
    else []
    end
  end
end

class Recorder
  MODULE_NAME = Module.instance_method(:name)

  def initialize
    @seen = Set.new
    @sites = Hash.new { |all, owner| all[owner] = Hash.new { |names, name| names[name] = {} } }.compare_by_identity
    @sources = Hash.new { |all, path| all[path] = Source.new(path) }
  end

  # A method written in Ruby has its own frame by now, so the call is one frame further out.
  def record_call(event, site)
    return unless site && first_time?(event, site) && site.path.start_with?(ROOT)

    add(site.path, site.lineno, event.callee_id, event.method_id, [event.path, event.lineno], site.base_label)
  end

  # The event of a method written in C, or made by `attr_reader`, has the place of the call.
  def record_c_call(event)
    return unless event.path.start_with?(ROOT)

    if event.method_id == :new && Class === event.self
      type = MODULE_NAME.bind_call(event.self)
      add(event.path, event.lineno, :new, type, nil) if type
    elsif first_time?(event, event)
      add(event.path, event.lineno, event.callee_id, event.method_id, place_of(event))
    end
  end

  def truth
    calls = @seen.filter_map { |row| resolved(*row) }
    decided = calls.to_h { |_, _, site, written| [[written.chomp("="), site], true] }
    subjects = calls.select { |_, place| place }.group_by { |name, place| [name, place] }
    definitions = subjects.map do |(name, (path, line)), sites|
      { name: name, path: path.delete_prefix(ROOT), line: line, sites: sites.map { _1[2] }.uniq.sort }
    end
    { definitions: definitions, undecided: undecided(decided, calls) }
  end

  private

  # Nearly every call repeats an earlier one, so this must be quick.
  def first_time?(event, site)
    sites = @sites[event.defined_class][event.callee_id]
    key = site.path.hash ^ site.lineno
    !sites.key?(key) && (sites[key] = true)
  end

  def add(*row)
    @seen << row
  end

  def place_of(event)
    event.defined_class.instance_method(event.callee_id).source_location || []
  rescue NameError
    []
  end

  # As [name of the definition, its place if it is the project's, site, name as written]. Nil for an implicit call.
  def resolved(path, line, called, defined, place, caller_name = nil)
    return unless path.end_with?(".rb") && File.file?(path) && called.match?(/\A[[:alpha:]_]/)

    written = called.to_s
    at = @sources[path].line_of(written, line)
    if !at && caller_name == written
      written = "super"
      at = @sources[path].line_of(written, line)
    end
    return unless at

    name = place ? defined.to_s : defined.split("::").last
    place ||= place_of_type(defined)
    [name, (place if place&.first.to_s.start_with?(ROOT)), "#{path.delete_prefix(ROOT)}:#{at}", written]
  end

  def place_of_type(name)
    Object.const_source_location(name)
  rescue NameError
    nil
  end

  # A call may be written with the definition's name, with an alias that was seen to lead there, or as `new` or `super`.
  def undecided(decided, calls)
    open = Hash.new { |all, word| all[word] = [] }
    Dir["**/*.rb"].sort.each do |path|
      @sources[ROOT + path].words.each { |word, line| open[word] << "#{path}:#{line}" unless decided[[word, "#{path}:#{line}"]] }
    end
    calls.select { |_, place| place }.group_by(&:first).to_h do |name, found|
      spellings = name.match?(/\A[[:upper:]]/) ? ["new"] : [name, "super", *found.map(&:last)].map { _1.chomp("=") }
      [name, spellings.uniq.flat_map { open[_1] }.uniq]
    end
  end
end

recorder = Recorder.new
trace = TracePoint.new(:call, :c_call) do |event|
  event.event == :call ? recorder.record_call(event, caller_locations(2, 1).first) : recorder.record_c_call(event)
end

# Registered before the test framework's own, and so run after it.
at_exit do
  trace.disable
  File.write(OUTPUT, JSON.generate(recorder.truth))
end
require "test-unit"
trace.enable
TESTS.each { |path| require File.expand_path(path) }
