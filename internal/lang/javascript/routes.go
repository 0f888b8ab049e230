package javascript

import (
	"cmp"
	"path"
	"strings"

	"codetree/internal/code/routes"
	"codetree/internal/code/sketch"
)

var routeSupport = routes.Support{Draw: drawSketch, Frameworks: webFrameworks}

func webFrameworks() []*routes.Framework {
	const verbs = "get post put patch delete head options all "
	return []*routes.Framework{{
		Name: "Express", Clues: "express express-promise-router", Imports: "express express-promise-router",
		Makers: "express Router", Verbs: verbs + "use route", Call: expressCall,
		Types:  "Express Application Router IRouter express.Express express.Application express.Router",
		Params: "app router", Syntax: routes.Colons | routes.Stars | routes.Optional, IgnoresCase: true,
	}, {
		Name: "Hono", Clues: "hono Hono OpenAPIHono", Imports: "hono @hono jsr:@hono npm:hono",
		Makers: "Hono OpenAPIHono", Verbs: verbs + "on route basePath mount openapi", Call: honoCall,
		Types: "Hono OpenAPIHono", AppsNest: true, Syntax: routes.Colons | routes.Stars,
	}, {
		Name: "Fastify", Clues: "fastify fastify-plugin autoload", Imports: "fastify fastify-plugin @fastify",
		Makers: "fastify Fastify", Verbs: verbs + "route register", Call: fastifyCall,
		Types: "FastifyInstance", Params: "fastify", Syntax: routes.Colons | routes.Stars,
	}, nestFramework(), nextFramework(), svelteKitFramework()}
}

// pinnedPath is the setting of a router on which a verb needs no path, as after route("/a").
const pinnedPath = "path"

func expressCall(c *routes.Call) *routes.Value {
	switch {
	case c.Is("express"):
		return c.NewApp().Value()
	case c.Is("Router"):
		return c.NewRouter("").Value()
	case c.Is("route"):
		return c.Router.Group(c.Arg(0).Text()).Set(pinnedPath, "yes").Value()
	case c.Is("use"):
		expressUse(c)
	case c.Router.Settings[pinnedPath] != "":
		c.Add(c.Router, routes.MethodNamed(c.Name), "", c.Arg(-1).Handler())
	case len(c.Args) < 2: // With one argument, get reads a setting.
		return c.Unknown("settings." + routes.Shown(c.Arg(0).Text()))
	default:
		for _, path := range c.Arg(0).Texts() {
			c.Add(c.Router, routes.MethodNamed(c.Name), path, c.Arg(-1).Handler())
		}
	}
	return nil
}

// expressUse mounts the routers among the arguments. Middleware is no route.
func expressUse(c *routes.Call) {
	prefixes, rest := []string{""}, c.Args
	if len(rest) > 1 && rest[0].MayBePath() {
		prefixes, rest = rest[0].Texts(), rest[1:]
	}
	for _, argument := range rest {
		for _, item := range argument.List() {
			for _, prefix := range prefixes {
				c.Router.Mount(prefix, item.Wrapped())
			}
		}
	}
}

func honoCall(c *routes.Call) *routes.Value {
	switch {
	case c.Router == nil:
		return c.NewApp().Value()
	case c.Is("basePath"):
		if c.Receiver.Is(sketch.Name) {
			return c.Router.Group(c.Arg(0).Text()).Value()
		}
		c.Router.Prefix += c.Arg(0).Text()
	case c.Is("route mount"):
		c.MountOrAdd(c.Router, c.Arg(0).Text(), "/*", c.Arg(1))
	case c.Is("on"):
		for _, path := range c.Arg(1).Texts() {
			c.Add(c.Router, c.Arg(0).Methods(routes.Any), path, c.Arg(-1).Handler())
		}
	case c.Is("openapi"):
		described := cmp.Or(c.Arg(0).Held().Call().Arg(0), c.Arg(0))
		path := cmp.Or(described.Field("path"), described).Text()
		path = strings.NewReplacer("{", ":", "}", "").Replace(path)
		c.Add(c.Router, described.Field("method").Methods(routes.Any), path, c.Arg(1).Handler())
	case len(c.Args) > 0:
		// A verb without a path has that of the one before it.
		if first := c.Arg(0); first.MayBePath() || len(c.Args) > 1 && c.Router.Settings[pinnedPath] == "" {
			c.Router.Set(pinnedPath, first.Text())
		}
		c.Add(c.Router, routes.MethodNamed(c.Name), c.Router.Settings[pinnedPath], c.Arg(-1).Handler())
	}
	return nil
}

func fastifyCall(c *routes.Call) *routes.Value {
	switch options := c.Arg(1); {
	case c.Router == nil:
		return c.NewApp().Value()
	case c.Is("register") && strings.Contains(strings.ToLower(c.Arg(0).Written()), "autoload"):
		fastifyAutoload(c, options)
	case c.Is("register"):
		fastifyRegister(c.Router, c.Arg(0), options.Field("prefix").Text(), options)
	case c.Is("route"):
		options = c.Arg(0)
		path := cmp.Or(options.Field("url"), options.Field("path"), options).Text()
		c.Add(c.Router, options.Field("method").Methods(routes.Any), path, options.Field("handler").Handler())
	case len(c.Args) > 1:
		handler := cmp.Or(c.Arg(2), options.Field("handler"), options)
		c.Add(c.Router, routes.MethodNamed(c.Name), c.Arg(0).Text(), handler.Handler())
	}
	return nil
}

// fastifyRegister runs a plugin. One that fastify-plugin wraps shares its parent's context, and so gets no prefix.
func fastifyRegister(parent *routes.Router, plugin *routes.Value, prefix string, options *routes.Value) {
	if cmp.Or(plugin.Field("default"), plugin).Held().Call().Is("fp fastifyPlugin") {
		prefix = ""
	}
	plugin.Run(parent.Group(prefix).Value(), options)
}

// fastifyAutoload registers the files below a folder, each under the names of the folders that lead to it.
func fastifyAutoload(c *routes.Call, options *routes.Value) {
	dir := path.Dir(c.File.Path)
	for _, part := range options.Field("dir").Call().Args {
		if routes.IsKnown(part.Text()) {
			dir = path.Join(dir, part.Text())
		}
	}
	if dir == path.Dir(c.File.Path) {
		return
	}
	parent := c.Router.Group(options.Field("options").Field("prefix").Text())
	project := c.File.Project()
	isLoaded := func(file string) bool { return strings.HasPrefix(file, dir+"/") && project.Wanted(file) }
	for _, file := range project.Paths(isLoaded) {
		prefix, _ := path.Split(strings.TrimPrefix(file, dir))
		if options.Field("routeParams") != nil {
			prefix = strings.ReplaceAll(prefix, "/_", "/:")
		}
		plugin := c.File.Open(file).Value()
		if own := plugin.Field("autoPrefix"); own != nil {
			prefix = own.Text()
		}
		fastifyRegister(parent, plugin, prefix, nil)
	}
}
