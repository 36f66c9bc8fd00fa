import { test } from "bun:test";
import { expectBroken } from "../cgc-broken/cases.ts";

test("Ruby: what a rename, a removal and a new parameter list break", async () => {
  await expectBroken({
    method: {
      files: {
        "till.rb": "class Till < Gem::Base\n  before_save :open_drawer # !\n  def open_drawer\n  end\nend\n",
        "use.rb": "Till.new.open_drawer # !\nTracker.open_drawer\n",
      },
      edit: { "till.rb": ["def open_drawer", "def unlock"] },
    },
    mixin: {
      files: {
        "polite.rb": "module Polite\n  def greet; end\n  def bow; end\nend\n",
        "host.rb": "class Host\n  include Polite\n  def go\n    greet # !\n  end\nend\n",
      },
      edit: { "polite.rb": ["  def greet; end\n", ""] },
    },
    nestedClass: {
      files: {
        "cart.rb": "module Shop\n  class Cart\n  end\nend\n",
        "use.rb": "module Shop\n  Cart.new # !\nend\nShop::Cart # !\nOther::Cart\n",
      },
      edit: { "cart.rb": ["Cart", "Basket"] },
    },
    deleted: {
      files: {
        "clock.rb": "module Home\n  class Clock\n  end\nend\n",
        "use.rb": "require_relative 'clock' # !\nmodule Home\n  class Alarm < Clock # !\n  end\nend\n",
      },
      edit: { "clock.rb": null },
    },
    constant: {
      files: { "a.rb": "class Quota\n  LIMIT = 1\nend\n", "use.rb": "Quota::LIMIT # !\n" },
      edit: { "a.rb": ["LIMIT", "MOST"] },
    },
    topLevel: {
      files: { "a.rb": "def sweep_up; end\n", Rakefile: "task(:a) { sweep_up } # !\n" },
      edit: { "a.rb": ["sweep_up", "tidy"] },
    },
    keyword: {
      files: {
        "a.rb": "class Tax\n  def self.on(sum, rate: 1); end\nend\n",
        "use.rb": "Tax.on(1, rate: 2) # !\nTax.on(1)\nTax.on(*all)\n",
      },
      edit: { "a.rb": [", rate: 1", ""] },
    },
    initializer: {
      files: {
        "a.rb": "class Mug\n  def initialize(size); end\nend\nclass Cup < Mug; end\n",
        "use.rb": "Mug.new(1) # !\nCup.new 1 # !\n",
      },
      edit: { "a.rb": ["(size)", "(size, colour:)"] },
    },
  });
});

test("Ruby: harmless edits break nothing", async () => {
  await expectBroken({
    keywordsBecomeHash: {
      files: { "a.rb": "class Fee\n  def self.on(rate: 1); end\nend\n", "use.rb": "Fee.on(rate: 2)\n" },
      edit: { "a.rb": ["rate: 1", "options"] },
    },
    methodBecomesAttribute: {
      files: { "a.rb": "class Pen\n  def ink_level; end\nend\n", "use.rb": "Pen.new.ink_level\n" },
      edit: { "a.rb": ["def ink_level; end", "attr_reader :ink_level"] },
    },
    movedToMixin: {
      files: { "a.rb": "class Lamp\n  def dim_down; end\nend\n", "use.rb": "Lamp.new.dim_down\n" },
      edit: { "a.rb": "module Dimming\n  def dim_down; end\nend\nclass Lamp\n  include Dimming\nend\n" },
    },
    compactHead: {
      files: {
        "a.rb": "module Yard\n  class Gate\n    def swing; end\n  end\nend\n",
        "use.rb": "module Yard; end\nYard::Gate.new.swing\n",
      },
      edit: { "a.rb": "class Yard::Gate\n  def swing; end\nend\n" },
    },
  });
});

test("Ruby: a class method and an instance method of one name are lost apart", async () => {
  const service = (name: string) => `class ${name}\n  def self.run_all(job); end\n  def run_all; end\nend\n`;
  await expectBroken({
    ofClass: {
      files: { "a.rb": service("Sweep"), "use.rb": "Sweep.run_all(1) # !\nSweep.new.run_all\n" },
      edit: { "a.rb": ["  def self.run_all(job); end\n", ""] },
    },
    ofInstance: {
      files: { "a.rb": service("Purge"), "use.rb": "Purge.run_all(1)\nPurge.new.run_all # !\n" },
      edit: { "a.rb": ["  def run_all; end\n", ""] },
    },
    changedSides: {
      files: { "a.rb": "class Mop\n  def wring_out; end\nend\n", "use.rb": "Mop.new.wring_out # !\n" },
      edit: { "a.rb": ["def ", "def self."] },
    },
    bothSides: {
      files: { "a.rb": "module Tidy\n  def self.dust_off; end\nend\n", "use.rb": "Tidy.dust_off\n" },
      edit: { "a.rb": ["def self.", "module_function def "] },
    },
  });
});

test("Ruby: what Ruby or a library has outlasts our own version of it", async () => {
  await expectBroken({
    everyObject: {
      files: {
        "a.rb": "class Coin\n  def to_s; end\n  def self.name; end\n  def worth; end\nend\n",
        "use.rb": "Coin.new.to_s # ?\nCoin.name # ?\nCoin.new.worth # !\n",
      },
      edit: { "a.rb": "class Coin\nend\n" },
    },
    core: {
      files: { "a.rb": "class String\n  def shouted; end\nend\n", "use.rb": "String.new\n1.is_a?(::String)\n" },
      edit: { "a.rb": null },
    },
    gem: {
      files: {
        "a.rb": "module ActiveRecord\n  class Base\n    def audited; end\n  end\nend\n",
        "use.rb": "class Row < ActiveRecord::Base # ?\nend\n",
      },
      edit: { "a.rb": null },
    },
  });
});
