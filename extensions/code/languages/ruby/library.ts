/** Ruby's core library, and the methods of Rails and the test frameworks that nearly every project calls. */

import { words } from "../../../text.ts";
import { type Library, table } from "../../link/library.ts";

const EVERY_OBJECT = `class clone dup freeze frozen? hash inspect instance_of? is_a? kind_of? itself method methods nil?
  object_id respond_to? send public_send tap then to_s to_enum to_json to_yaml eql? equal? extend display puts print printf
  p pp warn raise fail require load loop sleep system exec exit abort format sprintf open gets rand catch throw lambda proc
  binding`;

const EVERY_CLASS = "new allocate name ancestors superclass constants const_get include include? instance_methods";

const OBJECTS = `to_str to_a to_ary to_h to_hash to_i to_int to_f to_r to_c to_sym to_proc to_io to_set to_path to_date to_time
  to_datetime call instance parameters arity owner source source_location message full_message backtrace cause result
  receiver key errno status`;

const COLLECTIONS = `add add? all? any? append assoc at bsearch chunk clear collect collect! combination compact compact! concat
  count cycle default default= delete delete_at delete_if detect difference dig drop drop_while each each_cons each_entry
  each_index each_key each_pair each_slice each_value each_with_index each_with_object empty? entries except fetch
  fetch_values fill filter filter! filter_map find find_all find_index first flat_map flatten flatten! grep grep_v group_by
  has_key? has_value? index inject insert intersect? intersection invert join keep_if key? keys last lazy length map map!
  max max_by member? members merge merge! min min_by minmax next none? one? pack partition peek pop prepend product push
  reduce reject reject! replace reverse reverse! reverse_each rewind rindex rotate sample select select! shift shuffle size
  slice slice! sort sort! sort_by sort_by! step store subtract sum take take_while tally transform_keys transform_values
  transpose union uniq uniq! unshift update value value? values values_at with_index with_object zip begin end cover?`;

const TEXT_AND_NUMBERS = `b between? bytes bytesize byteslice capitalize captures casecmp casecmp? center chars chomp chomp! chop
  chr clamp codepoints crypt downcase downcase! dump each_byte each_char each_line encode encode! encoding end_with? escape
  force_encoding gsub gsub! hex intern lines ljust lstrip match match? names offset ord pre_match post_match rjust rpartition
  rstrip scan scrub split squeeze start_with? string strip strip! sub sub! succ swapcase tr tr! unescape unpack unpack1 upcase
  upto downto valid_encoding? abs ceil div divmod even? floor negative? odd? positive? round times truncate zero?
  year month day hour min sec wday zone utc now today localtime strftime iso8601 parse generate check skip rest eos? reset`;

const SYSTEM = `accept alive? basename binmode broadcast children chmod close closed? connect copy digest directory? dirname eof?
  executable? exist? exists? expand_path extname file? flush getc glob hexdigest kill lineno lock mkdir mkpath mtime parent path
  pid pos pos= read readable? readline readlines realpath rename resume run seek signal start stat stop success? sync sync=
  synchronize terminate tty? unlink unlock wait write debug info error fatal log level level= host port scheme query fragment
  user password body body= code header headers request response get post put patch head options url uri version type id`;

const FRAMEWORKS = `all as_json attributes blank? build changed? changes create create! decrement deliver deliver_later
  deliver_now destroy destroy! destroy_all delete_all distinct errors execute find_by find_each full_messages group humanize
  ids in? includes increment joins limit new_record? not or order params parameterize perform perform_async perform_later
  perform_now permit persisted? pick pluck pluralize presence present? reload render redirect_to save save! session
  singularize squish titleize to_param touch transaction try underscore update! update_all update_column valid? invalid?
  validate where with ago since days hours minutes seconds weeks months years current logger config configure env root cache
  application routes cookies flash set on to not_to and once returns expects stubs stub should describe it before after
  expect allow receive context subject setup teardown assert task namespace desc invoke text content title data`;

export const OBJECT_METHODS = words(EVERY_OBJECT);
export const CLASS_METHODS = words(EVERY_CLASS);

/** They exist with no `require`, so a `class String` of ours only reopens one. */
export const CORE_CONSTANTS =
  words(`Array BasicObject Class Comparable Dir Enumerable Enumerator Exception FalseClass File
  Float Hash IO Integer Kernel Math Module NilClass Numeric Object Proc Process Range Regexp Set StandardError String Struct
  Symbol Thread Time TrueClass`);

/** The libraries that applications often patch. The workspace may also be one of them. */
export const LIBRARY_CONSTANTS = words(`ActionCable ActionController ActionDispatch ActionMailer ActionView ActiveJob
  ActiveModel ActiveRecord ActiveStorage ActiveSupport Arel BigDecimal Capybara Date DateTime Devise ERB Faraday FileUtils
  Gem I18n JSON Logger Minitest Net OpenSSL Pathname RSpec Rack Rails Rake Redis Sidekiq Sinatra URI YAML`);

export const library: Library = {
  builtins: new Set(),
  commonMethods: words(
    [EVERY_OBJECT, EVERY_CLASS, OBJECTS, COLLECTIONS, TEXT_AND_NUMBERS, SYSTEM, FRAMEWORKS].join(" "),
  ),
  shapes: new Map(),
  methods: table({
    element: "first last sample detect find min_by max_by pop shift fetch",
    same: "select filter reject sort sort_by uniq compact reverse shuffle to_a take drop each find_all",
    mapped: "map collect filter_map",
  }),
  callbacks: table({
    visits: `each find_each reverse_each each_with_index each_with_object map collect flat_map filter_map select filter reject
      find detect find_all any? all? none? count sum sort_by min_by max_by group_by index_by partition`,
    compares: "sort",
    folds: "inject reduce",
  }),
};
