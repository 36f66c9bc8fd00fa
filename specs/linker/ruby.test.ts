import { describe } from "bun:test";
import { checkLinks, checkReferences } from "./cases.ts";

describe("calls", () =>
  checkLinks({
    "a head such as `class Admin::Page` may name a module further out": {
      "a.rb": "module Admin; end\nmodule Web; end\nmodule Api; module Web; end; end",
      "b.rb": `module Shop
  class Admin::Page; def self.open; end; end
end
module Api
  class Web::Form; def self.open; end; end
end`,
      "c.rb": `Admin::Page.open # => Shop.Admin.Page.open
Api::Web::Form.open # => Api.Web.Form.open
Web::Form.open # => ?`,
    },
    "constants are found by nesting, then in ancestors, then at the top": {
      "a.rb": `class Cart; def self.open; end; end
module Shop
  class Cart; def self.open; end; end
  class Base
    class Line; def self.open; end; end
  end
end
class Admin::Page; def self.open; end; end
Basket = Shop::Cart`,
      "b.rb": `module Shop
  class Till < Base
    def go
      Cart.open # => Shop.Cart.open
      ::Cart.open # => Cart.open
      Line.open # => Shop.Base.Line.open
      Admin::Page.open # => Admin.Page.open
      Basket.open # => Shop.Cart.open
    end
  end
end
class Shop::Desk
  def go
    Cart.open # => Cart.open
  end
end
module Other
  class Cart < Cart
    def self.go = open # => Cart.open
  end
end`,
    },
    "a gem's constant and the core's methods are never ours": {
      "a.rb": `class Notes
  def capture_message(m); end
  def strip; end
  def shout; end
  private def hush; end
end
module Inner; class Hidden; end; end
class String; def squash; end; end
Vendor::Client.class_eval { def patched; end }`,
      "b.rb": `def go(x)
  Tracker.capture_message("x") # => nothing
  Tracker.new.capture_message("x") # => nothing
  Tracker.client.capture_message("x") # => ?
  Hidden.capture_message("x") # => ?
  x.capture_message("x") # => Notes.capture_message
  x.capture_message # => ?
  x.strip # => ?
  x.hush # => ?
  "a".shout # => nothing
  "a".squash # => ?
  Vendor::Client.new.patched # => ?
  SimpleDelegator.new(x).shout # => ?
end`,
    },
    "mixins are searched in Ruby's order, in every part of a class": {
      "m.rb": `module A; def who; end; def a; end; end
module B
  def who
    super # => A.who
    host_only # => Host.host_only
    self.class.build # => E.build
  end
end
module P
  def own
    super # => Host.own
  end
end
module E; def build; end; end`,
      "host.rb": `class Host
  include A
  include B
  extend E
  def own; end
  def host_only; end
end`,
      "more.rb": `class Host
  prepend P
  def go
    who # => B.who
    own # => P.own
    self.class.build # => E.build
    build # => ?
  end
end
class Both
  include A, B
  def go = who # => A.who
end`,
    },
    "what a class lacks, its subclasses or a module that it takes on may have": {
      "a.rb": `class Report < Vendor::Base
  def print_all
    extend Paged
    heading # => ? Sales.heading
    turn_page # => Paged.turn_page
  end
end
class Sales < Report; def heading; end; end
class Other; def heading; end; def turn_page; end; end
module Paged; def turn_page; end; end`,
    },
    "class methods are apart from instance methods": {
      "a.rb": `class Job
  def self.run
    prepare # => Job.prepare@7
    new.run # => Job.run@9 Job@1
  end
  class << self
    def prepare; end
  end
  def run
    prepare # => Job.prepare@12
  end
  def prepare; end
end
module Util
  module_function
  def slug; end
end
module Tool
  extend self
  def slug; end
end
class Sub < Job
  def self.run
    super # => Job.run@2
  end
end`,
      Rakefile: `task(:a) { Job.run } # => Job.run@2
Util.slug # => Util.slug
Tool.slug # => Tool.slug`,
      "bin/go": `#!/usr/bin/env ruby
Sub.prepare # => Job.prepare@7`,
    },
    "a bare word is a variable only after it is assigned": {
      "a.rb": `class A
  def total; end
  def go(list)
    total # => A.total
    list.each { |total| total } # => nothing
    list.push(total:) # => A.total
    total = 1
    list.each { total } # => nothing
    total() # => A.total
  end
  def match(x)
    case x
    in { total: } then total # => nothing
    end
  end
  def text = "#{total}" # => A.total
end`,
    },
    "types pass through variables, fields, results and blocks": {
      "a.rb": `class Bell
  attr_accessor :tone
  def ring; end
  def ring?; end
  def self.make
    yield new
  end
end
class Gong; def ring; end; def ring?; end; def tone; end; end`,
      "b.rb": `class Tower
  attr_reader :gong
  def initialize
    @gong = Gong.new # => Gong
  end
  def bell = @bell ||= Bell.new
  def go(x)
    @gong&.ring # => Gong.ring
    gong.ring? # => Gong.ring? Tower.gong
    b = bell
    b.tone = 1 # => Bell.tone=
    b.tone += 1 # => Bell.tone Bell.tone=
    b.send(:ring) # => Bell.ring
    [b].each(&:ring) # => ? Bell.ring
    b.tap { |it| it.ring } # => Bell.ring
    Bell.make do |made|
      made.ring # => Bell.ring
    end
    b = gong if x
    b.ring # => Bell.ring Gong.ring
    x.ring # => ?
  end
  attr_accessor :spare
  def stock
    self.spare = Bell.new
    spare.ring # => ? Bell.ring Tower.spare
  end
end`,
    },
    "methods that macros make": {
      "a.rb": `Point = Struct.new(:x, :y) do
  def norm = x # => Point.x
end
class Size < Data.define(:x); end
class Shape
  def area; end
  alias surface area
  alias_method :extent, :area
  define_method(:grow) { area } # => Shape.area
end
class Frame
  delegate :area, to: :shape # => Frame.shape Shape.area
  def_delegators :@inner, :grow # => Shape.grow
  def shape = @inner = Shape.new
  def go
    area # => Frame.area
    s = shape
    s.surface # => Shape.area Shape.surface
    s.extent # => Shape.area Shape.extent
    Size.new(1).x # => Size Size.x
  end
end
module Mail
  def self.new; end
end
Mail.new # => Mail Mail.new`,
    },
    Rails: {
      "db/schema.rb": `ActiveRecord::Schema[7.1].define(version: 1) do
  create_table "stories" do |t|
    t.string "headline"
  end
end`,
      "app/models/application_record.rb": "class ApplicationRecord < ActiveRecord::Base; end",
      "app/models/concerns/tagged.rb": `module Tagged
  extend ActiveSupport::Concern
  included do
    before_save :retag # => Tagged.retag
    scope :tagged, -> { recent } # => Story.recent
  end
  class_methods do
    def by_tag = recent # => Story.recent
  end
  def retag; end
end`,
      "app/models/story.rb": `class Story < ApplicationRecord
  include Tagged
  belongs_to :author, class_name: "User"
  scope :recent, -> { order(:id) }
  validate :check, if: :fresh? # => Story.check Story.fresh?
  after_save { check } # => Story.check
  def check; end
  def fresh?; end
end`,
      "app/jobs/notify.rb": "class Notify < ApplicationJob; def perform(id); end; end",
      "app/mailers/mailer.rb": "class Mailer < ActionMailer::Base; def welcome; end; end",
      "app/models/user.rb": `class User < ApplicationRecord
  has_many :stories
  def check; end
  def headline; end
  def go(x)
    Story.by_tag # => Tagged.ClassMethods.by_tag
    Story.where(a: 1).tagged.first.check # => Story.check Tagged.ClassMethods.tagged
    Story.find(1).author.check # => Story.author User.check
    stories.recent.each { |s| s.headline } # => Story.headline Story.recent User.stories
    x.headline # => ?
    Notify.perform_later(1) # => Notify.perform
    Mailer.with(a: 1).welcome # => Mailer.welcome
  end
end`,
    },
    RSpec: {
      "lib/a.rb": "class Bell; def ring; end; def self.cast; end; end\nclass Gong; def ring; end; end",
      "spec/support/helpers.rb":
        "module Helpers; def sign_in; end; end\nRSpec.configure { |config| config.include Helpers }",
      "spec/a_spec.rb": `RSpec.describe Bell do
  let(:gong) { Gong.new }
  def prepare; end
  it { subject.ring } # => Bell.ring
  it { described_class.cast } # => Bell.cast
  context "inside" do
    subject(:made) { described_class.new } # => Bell
    it { gong.ring } # => Gong.ring
    it { made.ring } # => Bell.ring
    it { create(:gong).ring } # => Gong.ring
    before { prepare } # => prepare
    before { sign_in } # => Helpers.sign_in
  end
end`,
    },
    "each script has its own methods": {
      "a.rb": "def main; end\nmain # => a.rb:main",
      "b.rb": "def main; end\nmain # => b.rb:main",
      "c.rb": "require_relative 'b'\nmain # => b.rb:main",
      "d.rb": "main # => ?",
    },
  }));

describe("references", () =>
  checkReferences({
    "constants, fields and methods that are named by symbols": {
      "a.rb": `module Polite; end
class Base; LIMIT = 3; end
class Cart < Base # => base Base
  include Polite # => base Polite
  def initialize
    @items = []
  end
  def fill
    @items = [] # => write Cart.@items@6
    @items.size # => read Cart.@items@6
    LIMIT # => read Base.LIMIT
    method(:fill) # => read Cart.fill
  rescue Cart::LIMIT # => read Base.LIMIT, read Cart
  end
  private :fill # => read Cart.fill
end`,
    },
  }));

describe("calls that do not spell their method as a call", () =>
  checkLinks({
    "an assertion calls its predicate": {
      "a.rb": `class User
  def admin?; end
  def has_role?(role); end
  def nil?; end
end
class Group; def admin?; end; end`,
      "a_spec.rb": `user = User.new
assert_predicate user, :admin? # => User.admin?
refute_predicate anyone, :admin? # => ?
expect(user).to be_admin # => User.admin?
expect(user).not_to be_an_admin # => User.admin?
expect(user).to have_role(:owner) # => User.has_role?
expect(anyone).to have_role(:owner) # => ?
expect(user).to be_nil # => nothing
is_expected.to be_admin # => ?`,
    },
    "a concern's class method sets a callback": {
      "a.rb": `module Verified
  class_methods do
    def verify_first(**)
      before_action(:ask_password, **) # => Verified.ask_password
      before_action(**, unless: :fresh_session?) # => ?
    end
  end
  def ask_password; end
  private def fresh_session?; end
end`,
    },
    "a library's base class does not make our own members the library's": {
      "a.rb": `class Basket; def weigh_all; end; end
class Checkout < Gem::Base
  def initialize(basket) = @basket = basket
  def go
    @basket.weigh_all # => Basket.weigh_all
    session.weigh_all # => ?
  end
end`,
    },
    "a refinement may be what a literal is asked for": {
      "a.rb": `module Loud
  refine String do
    def shouted; end
  end
end
using Loud
"a".shouted # => ?`,
    },
  }));
